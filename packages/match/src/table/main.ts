// A table: the process in which one slot's referees run, with their seats and timekeeping. It leads a process group of its own,
// so whatever a referee starts ends with it.
import { builtInGames, type Game } from "@hilltop/games";
import { describeError } from "@hilltop/games/own/describe-error";
import { BotPool, type Program, SandboxError } from "@hilltop/sandbox";
import { RefereeError } from "../errors.ts";
import { playHere } from "../match.ts";
import { personAt } from "../person.ts";
import { playTile } from "../tile.ts";
import type { GameRecord, Match } from "../types.ts";
import { loadHostsGame } from "./hosts-game.ts";
import type { Order, Outcome, Report, SentGame, SentMatch } from "./orders.ts";
import { hasPulse, waitFor } from "./pulse.ts";

const PULSE_MS = 500;

const report = (message: Report): unknown => process.connected && process.send?.(message);
const pool = new BotPool(Number(process.argv[2]));
const typing = new Map<number, (text: string) => void>();
let current: { games: AsyncGenerator<GameRecord[]>; match: Match } | undefined;

const gameOf = async ({ id, module, folder }: SentGame): Promise<Game> =>
  module ? waitFor(loadHostsGame(module, folder)) : (builtInGames.get(id) as Game);

function matchOf(game: Game, sent: SentMatch): Match {
  const personIn = (seat: number) =>
    personAt(game, (question) => {
      report({ type: "question", seat, question });
      return new Promise((resolve) => typing.set(seat, resolve));
    });
  return {
    ...{ ...sent, game, pool, players: sent.players.map((program, seat) => program ?? personIn(seat)) },
    onCrash: ({ message }) => report({ type: "onCrash", message }),
    onShortcutFailed: (reason) => report({ type: "onShortcutFailed", message: `${reason}` }),
  };
}

async function carryOut(order: Exclude<Order, { type: "typed" }>): Promise<Outcome> {
  if (order.type === "tile") {
    const game = await gameOf(order.game);
    const tile = order.tile.map((match) => ({ ...match, game, players: match.players as Program[] }));
    return { type: "tile", matches: await playTile(tile, pool) };
  }
  if (order.type === "match") {
    const match = matchOf(await gameOf(order.game), order.match);
    current = { match, games: playHere(match) };
  }
  const next = await (order.type === "stop" ? current?.games.return(null) : current?.games.next());
  return { type: "games", games: next?.value ?? null, budget: current?.match.budget };
}

function fail(error: unknown): void {
  const message =
    error instanceof SandboxError || error instanceof RefereeError
      ? error.message
      : `A referee failed: ${describeError(error)}`;
  report({ type: "failed", isReferees: !(error instanceof SandboxError), message });
}

process.on("message", (order: Order) => {
  if (order.type === "typed") typing.get(order.seat)?.(order.text);
  else carryOut(order).then(report, fail);
});
process.on("uncaughtException", fail);
process.on("disconnect", () => pool.close().finally(() => process.exit()));
setInterval(() => hasPulse() && report({ type: "pulse" }), PULSE_MS);
report({ type: "pulse" });

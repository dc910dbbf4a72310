// A person takes a seat: on this machine against any bot, or with --arena against a server's.
import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import type { Arena, GameDetail, HandGame, HandState } from "@hilltop/contract";
import { coloursOf } from "@hilltop/contract/colours";
import { withNames } from "@hilltop/contract/results";
import {
  builtInGames,
  type Draw,
  type Game,
  importDrawing,
  type Replay,
  unrankedEntrants,
} from "@hilltop/games";
import { personAt, playMatch } from "@hilltop/match";
import { LocalArena, type PlayOptions } from "../local/arena.ts";
import { type BuiltBot, isBroken, loadBot, reportBroken } from "../local/bots.ts";
import { findGame, findRole } from "../local/catalogue.ts";
import { seatBots } from "../local/seating.ts";
import { opponentNamed } from "../remote/arena.ts";
import { arenaPath, connect, type RemoteOptions } from "../remote/client.ts";
import { printable, report, table } from "../terminal/output.ts";

const POLL_MS = 150;

interface Options extends PlayOptions, RemoteOptions {
  role?: string;
  arena?: boolean;
}

/** Shows positions on stderr, and reads moves from stdin. */
async function terminalFor(drawing: Game["drawing"], hint: string | undefined) {
  const draw: Draw | undefined = drawing && (await importDrawing(drawing));
  const input = createInterface({ input: process.stdin });
  const lines = input[Symbol.asyncIterator]();
  const boardOf = ({ setup, moves, seat, seats, view }: HandState): string => {
    try {
      return (
        draw?.(
          { setup, moves } as Replay,
          seats.map(({ name }, index) => (index === seat ? "Your side" : name)),
          coloursOf(seats),
        ).text?.(moves.length) ??
        JSON.stringify(view) ??
        ""
      );
    } catch {
      // A host's drawing may need the whole game.
      return JSON.stringify(view) ?? "";
    }
  };
  if (hint) console.error(printable(hint));
  return {
    boardOf,
    async ask(state: HandState): Promise<string> {
      const reply = state.reply === undefined ? undefined : `It gave ${JSON.stringify(state.reply)}`;
      process.stderr.write(printable(`${state.refusal ?? reply ?? `\n${boardOf(state)}`}\nYour move: `));
      const { value, done } = await lines.next();
      if (done) throw new Error("The input ended before the game did.");
      return value;
    },
    [Symbol.dispose]: () => input.close(),
  };
}

export async function hand(name: string, opponent: string | undefined, options: Options): Promise<void> {
  const ending = await (options.arena ? playThere : playHere)(name, opponent, options);
  if (!ending) return;
  const rows = ending.seats.map(({ name, role, score = 0, fault }) => [
    name,
    role,
    score,
    fault?.message ?? "",
  ]);
  report(options, ending, [
    ending.board,
    withNames(ending.reason ?? "", ending.seats),
    table([["Seat", "Role", "Score", "Fault"], ...rows]),
  ]);
}

async function playHere(gameId: string, opponent: string | undefined, options: Options) {
  const game = await findGame(gameId);
  const { id: role } = findRole(game, options.role);
  await using arena = new LocalArena(game, { ...options, games: 1 });
  const rival = opponent === undefined ? undefined : await loadBot(arena, opponent, options);
  if (rival && isBroken(rival)) return reportBroken(options, [rival]);

  const [you, entrants] = [{ name: "You", role } as BuiltBot, unrankedEntrants(game)];
  const bots = await seatBots(arena, rival ? [you, rival] : [you], entrants);
  const [seat, seats] = [
    bots.findIndex(({ program }) => !program),
    bots.map(({ name, role = "" }) => ({ name, role })),
  ];
  using terminal = await terminalFor(game.drawing, game.moveHint);
  const person = personAt(game, (question) => terminal.ask({ ...question, seat, seats }));
  const players = bots.map(({ program }) => program ?? person);
  const names = seats.map(({ name }) => ({ id: name, name }));
  const [record] = await playMatch({
    game,
    players,
    bots: names,
    entrants,
    settings: arena.settings,
    tables: arena.tables,
    seed: options.seed ?? randomUUID(),
  }).catch((error) => Promise.reject(error.cause ?? error));
  const results = seats.map((each, index) => ({
    ...each,
    score: record?.seats[index]?.score,
    fault: record?.seats[index]?.fault,
  }));
  const state = { setup: null, moves: [], ...record?.replay, seat, seats: results };
  return { ...state, board: terminal.boardOf(state) };
}

async function playThere(slug: string, wanted: string | undefined, options: Options) {
  const client = connect(options);
  const arena = await client.get<Arena>(arenaPath(slug));
  const { moveHint } = await client.get<GameDetail>(`/v1/games/${encodeURIComponent(arena.game)}`);
  // A server's own drawing is code from elsewhere, so only a built-in game is drawn here.
  using terminal = await terminalFor(builtInGames.get(arena.game)?.drawing, moveHint);
  const opponent = wanted && (await opponentNamed(client, arena, wanted));
  let game = await client.post<HandGame>(`${arenaPath(slug)}/hand-games`, { role: options.role, opponent });
  const path = `/v1/hand-games/${game.id}`;
  while (game.status === "waiting" || game.status === "your-turn") {
    if (game.status === "your-turn" && game.state) {
      const move = await terminal
        .ask(game.state)
        .catch((error) => client.delete(path).then(() => Promise.reject(error)));
      await client.post(`${path}/moves`, { turn: game.turn, move });
    }
    await sleep(POLL_MS);
    game = await client.get<HandGame>(path);
  }
  if (game.status !== "finished" || !game.state)
    throw new Error(
      game.status === "failed"
        ? "The server couldn't go on with this game."
        : "The game has ended without you.",
    );
  return { ...game.state, board: terminal.boardOf(game.state) };
}

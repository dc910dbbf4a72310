import {
  type Game,
  limitsOf,
  makeRandom,
  type Outcome,
  type Protocol,
  type Replay,
  SeatFault,
  type Table,
} from "@hilltop/games";
import type { Program } from "@hilltop/sandbox";
import { resultsOf } from "./outcome.ts";
import { type Bot, Player } from "./player.ts";
import { safeJson } from "./safe-json.ts";
import { BotSeat } from "./seat.ts";
import { refereeSeed, seatSeed } from "./seeds.ts";
import type { GameRecord, MatchSettings } from "./types.ts";

export interface Entrant {
  role: string;
  bot: Bot;
  style: Program["style"];
  dialect: Protocol;
}

/** `settings.options` have been checked. */
export async function playGame(
  game: Game,
  entrants: readonly Entrant[],
  settings: MatchSettings,
  seed: string,
): Promise<Omit<GameRecord, "number">> {
  const replay: Replay = { setup: null, moves: [] };
  const fatalFaults = settings.onFault === "disqualify" ? game.fatalFaults : [];
  const limits = limitsOf(game, settings);
  const seats = await Promise.all(
    entrants.map(async ({ role, bot, style, dialect }, index) => {
      const player = new Player(bot, seatSeed(seed, index), limits);
      await player.start();
      return new BotSeat({ index, role, player, style, dialect, replay, fatalFaults });
    }),
  );
  const table: Table = {
    seats,
    options: settings.options,
    limits,
    random: makeRandom(refereeSeed(seed)),
    replay,
  };
  const results = resultsOf(game, seats, await outcomeOf(game, seats, table));
  return {
    seed,
    seats: results.map((result, index) => ({ ...result, ...(seats[index] as BotSeat).record() })),
    replay: { setup: safeJson(replay.setup), moves: replay.moves.map(safeJson) },
  };
}

async function outcomeOf(game: Game, seats: readonly BotSeat[], table: Table): Promise<Outcome> {
  const [refereed] = await Promise.allSettled([game.referee(table)]);
  await Promise.all(seats.map((seat) => seat.close()));
  for (const { failure } of seats) if (failure) throw failure.error;
  if (refereed.status === "fulfilled") return refereed.value;

  const faulty = seats.filter((seat) => seat.fault);
  if (!(refereed.reason instanceof SeatFault) || faulty.length === 0) throw refereed.reason;
  return game.forfeit?.(faulty, table) ?? { scores: seats.map(() => 0) };
}

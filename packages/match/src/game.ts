import {
  fatalFaultsOf,
  type Game,
  limitsOf,
  makeRandom,
  type Outcome,
  type Replay,
  SeatFault,
  type Table,
} from "@hilltop/games";
import type { Bot, Program } from "@hilltop/sandbox";
import { dialectOf } from "./dialect.ts";
import { resultsOf } from "./outcome.ts";
import { Player } from "./player.ts";
import { safeJson } from "./safe-json.ts";
import { BotSeat } from "./seat.ts";
import { refereeSeed, seatSeed } from "./seeds.ts";
import type { GameRecord, MatchSettings } from "./types.ts";

export interface Entrant {
  role: string;
  bot: Bot;
  style: Program["style"];
}

export interface PlayedGame extends Pick<GameRecord, "seats" | "replay"> {
  /** Whether the referee did. */
  usedChance: boolean;
}

/** `settings.options` have been checked. */
export async function playGame(
  game: Game,
  entrants: readonly Entrant[],
  settings: MatchSettings,
  seed: string,
): Promise<PlayedGame> {
  const replay: Replay = { setup: null, moves: [] };
  const fatalFaults = fatalFaultsOf(game, settings.onFault);
  const { isTrial = false } = settings;
  const limits = limitsOf(game, settings);
  const seats = await Promise.all(
    entrants.map(async ({ role, bot, style }, index) => {
      const player = new Player(bot, seatSeed(seed, index), limits);
      await player.start();
      const dialect = dialectOf(game, style);
      return new BotSeat({ index, role, player, style, dialect, replay, fatalFaults, isTrial });
    }),
  );
  let usedChance = false;
  const random = makeRandom(refereeSeed(seed), () => (usedChance = true));
  const table: Table = { seats, options: settings.options, limits, random, replay };
  const results = resultsOf(game, seats, await outcomeOf(game, seats, table));
  const played = {
    usedChance,
    seats: results.map((result, index) => ({ ...result, ...(seats[index] as BotSeat).record() })),
    replay: { setup: safeJson(replay.setup), moves: replay.moves.map(safeJson) },
  };
  return replay.moves.length > 0 || game.drawing ? played : withPlainReplay(played, seats);
}

/** For a referee that writes no moves down: the nth move is each seat's nth answer. */
function withPlainReplay(played: PlayedGame, seats: readonly BotSeat[]): PlayedGame {
  const answers = seats.map((seat) => seat.answers());
  const length = Math.max(...answers.map((own) => own.length));
  const moves = Array.from({ length }, (_, turn) => answers.map((own) => own[turn] ?? null));
  return {
    ...played,
    replay: { ...played.replay, moves },
    seats: played.seats.map(({ fault, turns, ...seat }) => ({
      ...seat,
      fault: fault && { ...fault, move: turns.length - 1 },
      turns: turns.map((turn, move) => ({ ...turn, move })),
    })),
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

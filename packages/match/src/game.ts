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
import { dialectOf } from "./dialect.ts";
import { resultsOf } from "./outcome.ts";
import type { Player } from "./player.ts";
import { safeJson } from "./safe-json.ts";
import { PlayerSeat } from "./seat.ts";
import { refereeSeed, seatSeed } from "./seeds.ts";
import { Timekeeper } from "./timekeeper.ts";
import type { GameRecord, MatchSettings } from "./types.ts";

export interface PlayedGame extends Pick<GameRecord, "seats" | "replay"> {
  /** Whether the referee drew any random number in this game. */
  usedChance: boolean;
}

/** Plays one game, with a player for each seat. The game's schema must have checked `settings.options`. */
export async function playGame(
  game: Game,
  players: readonly Player[],
  settings: MatchSettings,
  seed: string,
): Promise<PlayedGame> {
  const replay: Replay = { setup: null, moves: [] };
  const fatalFaults = fatalFaultsOf(game, settings.onFault);
  const { isTrial = false } = settings;
  const limits = limitsOf(game, settings);
  const seats = await Promise.all(
    game.seats(settings.options).map(async (role, index) => {
      const player = players[index] as Player;
      const timekeeper = new Timekeeper(player, seatSeed(seed, index), limits);
      await timekeeper.start();
      const { style } = player;
      const dialect = dialectOf(game, style);
      return new PlayerSeat({ index, role, timekeeper, style, dialect, replay, fatalFaults, isTrial });
    }),
  );
  let usedChance = false;
  const random = makeRandom(refereeSeed(seed), () => (usedChance = true));
  const table: Table = { seats, options: settings.options, limits, random, replay };
  const results = resultsOf(game, seats, await outcomeOf(game, seats, table));
  const played = {
    usedChance,
    seats: results.map((result, index) => ({ ...result, ...(seats[index] as PlayerSeat).record() })),
    replay: { setup: safeJson(replay.setup), moves: replay.moves.map(safeJson) },
  };
  return replay.moves.length > 0 || game.drawing ? played : withPlainReplay(played, seats);
}

/** For a referee that writes no moves down: the nth move is each seat's nth answer. */
function withPlainReplay(played: PlayedGame, seats: readonly PlayerSeat[]): PlayedGame {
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

async function outcomeOf(game: Game, seats: readonly PlayerSeat[], table: Table): Promise<Outcome> {
  const [refereed] = await Promise.allSettled([game.referee(table)]);
  await Promise.all(seats.map((seat) => seat.close()));
  for (const { failure } of seats) if (failure) throw failure.error;
  if (refereed.status === "fulfilled") return refereed.value;

  const faulty = seats.filter((seat) => seat.fault);
  if (!(refereed.reason instanceof SeatFault) || faulty.length === 0) throw refereed.reason;
  return game.forfeit?.(faulty, table) ?? { scores: seats.map(() => 0) };
}

import {
  fatalFaultsOf,
  type Game,
  limitsOf,
  makeRandom,
  type Outcome,
  type Replay,
  SeatFault,
  seatsOf,
  type Table,
} from "@hilltop/games";
import { safeText } from "@hilltop/sandbox";
import { boundedMoves } from "./bounded-moves.ts";
import { dialectOf } from "./dialect.ts";
import { isScore, resultsOf } from "./outcome.ts";
import type { Player } from "./player.ts";
import { safeJson } from "./safe-json.ts";
import { PlayerSeat } from "./seat.ts";
import { refereeSeed, seatSeed } from "./seeds.ts";
import { Timekeeper } from "./timekeeper.ts";
import { Transcriber } from "./transcript.ts";
import type { GameRecord, GameSetup, Identity } from "./types.ts";

export interface PlayedGame
  extends Pick<GameRecord, "seats" | "seating" | "replay" | "ending" | "isCertain"> {
  /** Whether the referee drew any random number in this game. */
  usedChance: boolean;
  budgetLeftMs: number;
}

/** If no seed had a say in a game, then every seed gives it. But time and memory vary from run to run, and so may a fault of theirs. */
export const isCertain = ({ usedChance, seats }: PlayedGame): boolean =>
  !usedChance && !seats.some(({ fault }) => fault?.kind === "timeout" || fault?.kind === "memory");

/** A game fails once a seat has been asked this often, in case its referee would never end it. */
const MOST_TURNS = 100_000;

const REASON_CHARS = 500;

/** The room for the transcripts of a match, and the least for those of one game. */
const TRANSCRIPT_CHARS = { match: 64_000_000, least: 256_000 };

/** Plays one game, with a player for each seat. */
export async function playGame(
  game: Game,
  players: readonly Player[],
  { settings, seed, bots, entrants, budgetMs, keepsInputs }: GameSetup,
): Promise<PlayedGame> {
  const replay: Replay = { setup: null, moves: game.module ? boundedMoves(settings) : [] };
  const budget = { leftMs: budgetMs };
  const { maxTurns = MOST_TURNS, maxCopies = Infinity } = game;
  const { isTrial = false } = settings;
  const limits = limitsOf(game, settings);
  const seats = await Promise.all(
    seatsOf(game, settings.options, entrants).map(async ({ role, team }, index) => {
      const { isReference, ...bot } = bots[index] as Identity;
      const fatalFaults = isReference ? [] : fatalFaultsOf(game, settings.onFault);
      const player = players[index] as Player;
      const roomChars = keepsInputs
        ? Infinity
        : Math.max(TRANSCRIPT_CHARS.least, TRANSCRIPT_CHARS.match / settings.gamesPerMatch) / players.length;
      const transcript = new Transcriber(player, roomChars, keepsInputs || game.module ? replay : undefined);
      const timekeeper = new Timekeeper(player, seatSeed(seed, index), limits, settings, budget, transcript);
      await timekeeper.start(replay);
      const dialect = dialectOf(game, player.style);
      return new PlayerSeat(
        { index, role, team, bot },
        { timekeeper, player, dialect, replay, fatalFaults, isTrial, maxTurns, maxCopies },
      );
    }),
  );
  let usedChance = false;
  const random = makeRandom(refereeSeed(seed), () => (usedChance = true));
  const table: Table = { seats, options: settings.options, limits, random, replay };
  const { outcome, ending } = await outcomeOf(game, seats, table);
  const results = resultsOf(game, seats, outcome);
  const reason =
    ending === "stopped"
      ? "The time for this unranked game ran out, so its scores mean nothing."
      : outcome.reason;
  const played = {
    usedChance,
    ending,
    budgetLeftMs: budget.leftMs,
    seats: results.map((result, index) => ({ ...result, ...(seats[index] as PlayerSeat).record() })),
    replay: {
      setup: safeJson(replay.setup),
      moves: replay.moves.map(safeJson),
      ...(reason && { reason: safeText(reason, REASON_CHARS) }),
    },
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
    replay: { ...played.replay, moves, areAnswers: true },
    seats: played.seats.map(({ fault, turns, ...seat }) => ({
      ...seat,
      fault: fault && { ...fault, move: turns.length - 1 },
      turns: turns.map((turn, move) => ({ ...turn, move })),
      ...(seat.transcript?.inputs && {
        transcript: {
          ...seat.transcript,
          inputs: seat.transcript.inputs.map((input, move) => input && [move, input[1]]),
        },
      }),
    })),
  };
}

async function outcomeOf(
  game: Game,
  seats: readonly PlayerSeat[],
  table: Table,
): Promise<Pick<GameRecord, "ending"> & { outcome: Outcome }> {
  const [refereed] = await Promise.allSettled([game.referee(table)]);
  await Promise.all(seats.map((seat) => seat.close()));
  for (const { failure } of seats) if (failure) throw failure.error;
  const stopped = seats.some(({ wasStopped }) => wasStopped) ? "stopped" : undefined;
  const reason = refereed.status === "rejected" ? refereed.reason : faultBehindScores(seats, refereed.value);
  if (refereed.status === "fulfilled" && !reason) return { outcome: refereed.value, ending: stopped };

  const faulty = seats.filter((seat) => seat.fault);
  if (!(reason instanceof SeatFault) || (faulty.length === 0 && !stopped)) throw reason;
  if (game.forfeit && !stopped) return { outcome: game.forfeit(faulty, table), ending: "forfeit" };
  return {
    outcome: {
      scores: seats.map(() => 0),
      reason: "A fault has ended the game, which gives no score for that.",
    },
    ending: stopped ?? "unscored",
  };
}

/** A referee may take a bot's answer for its score unchecked. Nonsense must then cost that bot, and not block the match. */
function faultBehindScores(
  seats: readonly PlayerSeat[],
  outcome: Partial<Outcome> | undefined,
): SeatFault | undefined {
  const spoilt = seats.filter(({ index }) => !isScore(outcome?.scores?.[index] ?? 0));
  return spoilt.map((seat) => seat.chargeForBadScore()).find(Boolean);
}

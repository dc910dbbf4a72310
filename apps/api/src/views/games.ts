import { type PlayedGame, Refusal } from "@hilltop/contract";
import { resultOf, withNames } from "@hilltop/contract/results";
import { termsOf } from "@hilltop/games";
import { withoutMarks } from "@hilltop/games/marks";
import { firstMatchSeed, gameSeed, matchSeed } from "@hilltop/match/seeds";
import * as store from "@hilltop/store";
import { hiddenAfter, may, maySeeSeed, type Viewer } from "../access.ts";
import type { Context } from "../context.ts";

export async function showGame(
  { db, games }: Context,
  matchId: string,
  number: number,
  viewer: Viewer,
): Promise<PlayedGame> {
  const match = await store.findFinishedMatch(db, matchId, hiddenAfter(viewer));
  if (number > match.games)
    throw new Refusal(404, `There is no game ${number}; this match has ${match.games}.`);
  const { arena } = viewer;
  const replay = await store.loadReplay(db, matchId, number);

  const tournament = match.tournamentId ? await store.findTournament(db, match.tournamentId) : undefined;
  let seed = replay?.seed ?? null;
  // The replay of a game that repeats an earlier one has that one's seed, so a seed is worked out where it can be.
  const [tried, game] = [!tournament && (await store.findTryOfMatch(db, matchId)), games.get(arena.game)];
  if (tried && game) {
    const { format } = termsOf(game, (await store.findLiveTournament(db, arena.id)).play);
    seed = gameSeed(firstMatchSeed(tried.seed, format), number);
  }
  if (tournament) {
    seed = maySeeSeed(viewer, await store.loadContest(db, arena), tournament)
      ? gameSeed(matchSeed(tournament.play.seed, match.number), number)
      : null;
  }

  const seats = (await store.findSeats(db, matchId)).map((seat, index) => {
    const {
      fault = null,
      team = seat.teams?.[number - 1] ?? null,
      log,
      turns,
      transcript,
    } = replay?.seats[index] ?? {};
    const result = {
      ...seat,
      team,
      askedAt: game?.drawing ? undefined : turns?.map(({ move }) => move),
      score: seat.scores[number - 1] as number,
      rank: seat.ranks[number - 1] as number,
      tiebreak: seat.tiebreaks?.[number - 1] ?? null,
    };
    if (may(viewer, "inspect", seat)) return { ...result, fault, log, turns, hasInput: !!transcript };
    // A house bot shows everyone its marks, but never a log that says more.
    const marks = seat.isHouse && log && withoutMarks(log) === "" && { log, turns };
    return { ...result, ...marks, fault: fault && { ...fault, stack: undefined, view: undefined } };
  });

  const seated = replay?.seating?.flatMap((seat) => seats[seat] ?? []) ?? seats;
  return {
    ...{ matchId, number, seed, seats: seated, result: resultOf(seated), areAnswers: !!replay?.areAnswers },
    reason: replay?.reason ? withNames(replay.reason, seated) : null,
    games: match.games,
    arena: arena.slug,
    game: arena.game,
    rulesVersion: tournament?.rulesVersion ?? null,
    setup: replay?.setup ?? null,
    moves: replay?.moves ?? null,
  };
}

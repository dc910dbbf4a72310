import { gamePath, type Problem } from "@hilltop/contract";
import type { GameRecord, SeatRecord } from "@hilltop/match";
import { isForfeit } from "@hilltop/match/outcome";
import { mean } from "@hilltop/ranking";
import { sql } from "kysely";
import { fromNow, type Tx } from "./db/connect.ts";
import type { PackedReplays } from "./replay-format.ts";

export interface Occupant {
  versionId: number | null;
  ownerId: string | null;
  name: string;
  role: string;
}

export interface MatchResult {
  occupants: readonly Occupant[];
  games: readonly GameRecord[];
  /** Packed beforehand, to keep the arena's lock short. */
  replays: readonly PackedReplays[];
}

export async function saveResult(
  tx: Tx,
  matchId: string,
  { occupants, games, replays }: MatchResult,
): Promise<void> {
  const { tournamentId } = await tx
    .with("parts", (query) => query.deleteFrom("matchParts").where("matchId", "=", matchId))
    .updateTable("matches")
    .set({
      games: games.length,
      unscored: games.flatMap(({ number, ending }) => (ending === "unscored" ? number : [])),
      finishedAt: fromNow(0),
    })
    .where("id", "=", matchId)
    .returning("tournamentId")
    .executeTakeFirstOrThrow();

  if (tournamentId) {
    await tx
      .updateTable("tournaments")
      .set({ matchesDone: sql`matches_done + 1` })
      .where("id", "=", tournamentId)
      .execute();
  }

  const seats = occupants.map(({ versionId, ownerId, name, role }, seat) => {
    const records = games.map((game) => game.seats[seat] as SeatRecord);
    const scores = records.map(({ score }) => score);
    const { firstFault, ...counts } = faultsOf(matchId, games, seat);
    const fatal = games.find((game) => game.seats[seat]?.fault?.fatal);
    const problem = fatal ? problemIn(matchId, fatal, seat) : null;
    return {
      ...{ matchId, seat, tournamentId, versionId, ownerId, name, role, scores, ...counts },
      firstFault: firstFault && JSON.stringify(firstFault),
      mean: mean(scores),
      ranks: records.map(({ rank }) => rank),
      tiebreaks: records.some(({ tiebreak }) => tiebreak !== null)
        ? records.map(({ tiebreak }) => tiebreak ?? 0)
        : null,
      problem: problem && JSON.stringify(problem),
    };
  });
  await tx.insertInto("seats").values(seats).execute();
  await tx
    .insertInto("replays")
    .values(replays.map((replay) => ({ matchId, ...replay })))
    .execute();
}

export async function addUnrankedMatch(tx: Tx, arenaId: number): Promise<string> {
  const { id } = await tx
    .insertInto("matches")
    .values({ arenaId, versionIds: [] })
    .returning("id")
    .executeTakeFirstOrThrow();
  return id;
}

/** What counting faults needs of a game. A stored replay has that too. */
export type FaultRecord = Pick<GameRecord, "number" | "ending"> & {
  seats: Pick<SeatRecord, "fault" | "error" | "satOut">[];
};

export function faultsOf(matchId: string, games: readonly FaultRecord[], seat: number) {
  const faulty = games.filter(({ seats }) => seats[seat]?.fault ?? seats[seat]?.error);
  return {
    faults: faulty.length,
    faultyGames: faulty.map(({ number }) => number),
    forfeits: faulty.filter((game) => isForfeit(game, seat)).length,
    firstFault: faulty[0] ? problemIn(matchId, faulty[0], seat) : null,
  };
}

export function problemIn(matchId: string, game: FaultRecord, seat: number): Problem | null {
  const fault = game.seats[seat]?.fault ?? game.seats[seat]?.error;
  if (!fault) return null;
  const { kind, message, file, line, stack } = fault;
  return { kind, message, file, line, stack, replay: gamePath(matchId, game.number) };
}

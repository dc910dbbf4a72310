import type { Problem } from "@hilltop/contract";
import { fatalFaultsOf } from "@hilltop/games";
import { sql } from "kysely";
import type { Scope } from "../bookings.ts";
import { entriesOf } from "../replay-format.ts";
import { faultsOf } from "../results.ts";

const KINDS_OF_FAULT = 4;

/** The first fault of each of these versions, preferably from a match that counts. */
export async function firstFaults(
  { tx, tournament, contenders }: Scope,
  versionIds: readonly number[],
): Promise<Map<number, Problem>> {
  if (versionIds.length === 0) return new Map();
  const { rows } = await sql<{ versionId: number; firstFault: Problem }>`
    select distinct on (version_id) version_id, first_fault from seats join matches on matches.id = match_id
    where seats.tournament_id = ${tournament.id} and version_id = any(${versionIds}::integer[]) and first_fault is not null
    order by version_id, version_ids <@ ${contenders.map(({ id }) => id)}::integer[] desc, serial
  `.execute(tx);
  return new Map(rows.map(({ versionId, firstFault }) => [versionId, firstFault]));
}

/** The first release didn't count faults, but kept the replay of every game that had one. This counts them there, once. */
export async function countOldFaults({ tx, tournament, game }: Scope): Promise<void> {
  // Where every fault is fatal, no match with one counts.
  if (fatalFaultsOf(game, tournament.play.onFault).length === KINDS_OF_FAULT) return;
  const uncounted = await tx
    .selectFrom("seats")
    .select(["matchId", "seat", "scores"])
    .where("tournamentId", "=", tournament.id)
    .where("faults", "is", null)
    .execute();
  for (const [matchId, seats] of Map.groupBy(uncounted, (seat) => seat.matchId)) {
    const rows = await tx
      .selectFrom("replays")
      .selectAll()
      .where((where) => where.and({ matchId, notable: true }))
      .orderBy("id")
      .execute();
    const games = rows.flatMap((row) =>
      entriesOf(row).map((entry, index) => {
        const number = row.games[index] as number;
        // Only a host's game lets a fault end it without a score, and all seats then got 0.
        const isUnscored =
          game.module && !game.forfeit && seats.every(({ scores }) => scores[number - 1] === 0);
        return { ...entry, number, ending: isUnscored ? ("unscored" as const) : undefined };
      }),
    );
    for (const { seat } of seats) {
      const { firstFault, ...counts } = faultsOf(matchId, games, seat);
      await tx
        .updateTable("seats")
        .set({ ...counts, firstFault: firstFault && JSON.stringify(firstFault) })
        .where((where) => where.and({ matchId, seat }))
        .execute();
    }
  }
  if (uncounted.length > 0)
    await tx.deleteFrom("tallies").where("tournamentId", "=", tournament.id).execute();
}

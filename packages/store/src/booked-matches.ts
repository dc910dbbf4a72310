// A tournament's matches, for the formats that go through them all in each step. A finished match never changes, so a worker
// keeps those in memory, and reads only the ones that are new or were unfinished.
import type { BookedMatch } from "@hilltop/contest";
import type { UnfinishedMatch } from "@hilltop/ranking";
import { sql } from "kysely";
import { LRUCache } from "lru-cache";
import type { Tx } from "./db/connect.ts";

/** Each takes about 400 bytes. */
const MOST_KEPT_MATCHES = 500_000;

/** By serial number, which is the order of booking. */
type Known = Map<number, BookedMatch>;

const known = new LRUCache<string, Known>({
  maxSize: MOST_KEPT_MATCHES,
  sizeCalculation: ({ size }) => size + 1,
  ttl: 3_600_000,
});

const isBlocked = sql`matches.id in (select match_id from tasks where blocked and match_id is not null)`;

export async function findUnfinished(tx: Tx, tournamentId: string): Promise<UnfinishedMatch[]> {
  const { rows } = await sql<UnfinishedMatch>`
    select version_ids, ${isBlocked} as blocked from matches
    where tournament_id = ${tournamentId} and finished_at is null order by serial
  `.execute(tx);
  return rows;
}

/** Call this with the arena's lock. */
export async function findBookedMatches(tx: Tx, tournamentId: string): Promise<BookedMatch[]> {
  const kept = known.get(tournamentId) ?? new Map();
  known.delete(tournamentId);
  const matches = await refresh(tx, tournamentId, kept);
  known.set(tournamentId, matches);
  return [...matches.values()];
}

async function refresh(tx: Tx, tournamentId: string, matches: Known): Promise<Known> {
  const open = new Set<number>();
  const idle = new Set<number>();
  let last = 0;
  for (const [serial, { ranks, isIdle }] of matches) {
    if (!ranks) open.add(serial);
    if (isIdle) idle.add(serial);
    last = serial;
  }
  for (const forgotten of idle.size > 0 ? idle.difference(await findIdle(tx, tournamentId)) : [])
    matches.delete(forgotten);
  // As one JSON value, a large tournament's rows are read several times as fast.
  const { rows } = await sql<{ found: BookedMatch[] | null }>`
    select json_agg(found order by serial) as found from (
      select serial, version_ids as "versionIds", is_idle as "isIdle", ${isBlocked} as blocked, results.*
      from (
        select * from matches where tournament_id = ${tournamentId} and serial > ${last}
        union all select * from matches where serial = any(${[...open]}::bigint[])
      ) as matches left join lateral (
        select json_agg(ranks order by seat) as ranks, array_agg(mean order by seat) as means,
          array_agg(faults order by seat) as faults, bool_and(is_certain) as "isCertain"
        from seats where match_id = matches.id and finished_at is not null
      ) as results on true
    ) as found
  `.execute(tx);
  for (const match of rows[0]?.found ?? []) {
    matches.set(match.serial, match);
    open.delete(match.serial);
  }
  for (const dropped of open) matches.delete(dropped);
  return matches;
}

/** Old idle matches are deleted, perhaps by another worker. */
async function findIdle(tx: Tx, tournamentId: string): Promise<Set<number>> {
  const { rows } = await sql<{ serials: number[] | null }>`
    select json_agg(serial) as serials from matches where tournament_id = ${tournamentId} and is_idle
  `.execute(tx);
  return new Set(rows[0]?.serials);
}

import type { PageQuery } from "@hilltop/contract";
import { type Selectable, sql } from "kysely";
import type { BotRow } from "./bots.ts";
import type { Db } from "./db/connect.ts";
import { cursorValue, pageBySerial } from "./db/paging.ts";
import type { Tables } from "./db/tables.ts";
import { NotFound } from "./errors.ts";
import { isShown } from "./freeze.ts";

export type MatchRow = Selectable<Tables["matches"]>;
export type SeatRow = Awaited<ReturnType<typeof findSeats>>[number];

const selectSeats = (db: Db) =>
  db
    .selectFrom("seats")
    .leftJoin("versions", "versions.id", "seats.versionId")
    .select(["matchId", "botId", "versions.number as version", "seats.name", "seats.role", "mean as score"])
    .select(["versionId", "scores", "ranks", "teams"])
    .select(
      sql<string | number | null>`case when jsonb_build_array(teams -> 0) @> teams then teams -> 0 end`.as(
        "team",
      ),
    )
    .orderBy("seat");

/** Undefined once the match is no longer wanted. */
export function findMatch(db: Db, id: string): Promise<MatchRow | undefined> {
  return db.selectFrom("matches").selectAll().where("id", "=", id).executeTakeFirst();
}

/** All that it takes to play a ranked match, in one read. Undefined once the match is no longer wanted. */
export function findFixtures(db: Db, ids: readonly string[]) {
  const occupants = sql<Fixed[]>`(
    select json_agg(json_build_object(
      'versionId', versions.id, 'programId', program_id, 'jobCost', job_cost, 'id', bots.id, 'name', name, 'role', role,
      'ownerId', owner_id, 'isReference', is_reference
    ) order by seat)
    from unnest(version_ids) with ordinality as seats (id, seat) join versions using (id) join bots on bots.id = bot_id
  )`;
  return db
    .selectFrom("matches")
    .innerJoin("tournaments", "tournaments.id", "matches.tournamentId")
    .select([
      "matches.id",
      "tournaments.id as tournamentId",
      "number",
      "entrants",
      "isIdle",
      "phase",
      "play",
      "rulesVersion",
      "pricesVersion",
      occupants.as("occupants"),
    ])
    .select(sql<string>`(select game from arenas where id = matches.arena_id)`.as("game"))
    .where("matches.id", "in", ids)
    .execute();
}

export const findFixture = async (db: Db, id: string) => (await findFixtures(db, [id]))[0];

/** A version in a booked match. `id` is its bot's. */
export type Fixed = Pick<
  BotRow,
  "versionId" | "programId" | "jobCost" | "id" | "name" | "role" | "ownerId" | "isReference"
>;

/** One that a freeze from `until` hides isn't found either. */
export function findFinishedMatch(db: Db, id: string, until: Date | null): Promise<MatchRow> {
  return db
    .selectFrom("matches")
    .selectAll()
    .where("id", "=", id)
    .where("finishedAt", "is not", null)
    .where(isShown(until))
    .executeTakeFirstOrThrow(() => new NotFound("There is no such match."));
}

export function findSeats(db: Db, matchId: string) {
  return (
    selectSeats(db)
      .leftJoin("bots", "bots.id", "versions.botId")
      // An opponent in a try has no owner, since its games there are the trying entrant's own.
      .select(
        sql<
          string | null
        >`case when seats.owner_id is not null then coalesce(bots.owner_id, seats.owner_id) end`.as(
          "ownerId",
        ),
      )
      .select(sql<string | null>`case when seats.owner_id is not null then team_id end`.as("teamId"))
      .select(
        sql<boolean>`coalesce(bots.owner_id = (select id from users where kind = 'house'), seats.owner_id is null)`.as(
          "isHouse",
        ),
      )
      .select(["tiebreaks", "faultyGames"])
      .where("matchId", "=", matchId)
      .execute()
  );
}

/** A tournament's finished matches, in the order in which they were scheduled, or its reverse. */
export async function listMatches(
  db: Db,
  { tournamentId, botId, order }: { tournamentId: string; botId?: string; order: "oldest" | "newest" },
  until: Date | null,
  page: PageQuery,
) {
  let query = db
    .selectFrom("matches")
    .select(["id", "serial", "games", "versionIds", "stage"])
    .where("tournamentId", "=", tournamentId)
    .where("finishedAt", "is not", null)
    .where(isShown(until))
    .orderBy("serial", order === "oldest" ? "asc" : "desc")
    .limit(page.limit + 1);
  const from = cursorValue(page);
  if (from !== undefined) query = query.where("serial", order === "oldest" ? ">=" : "<=", from);
  if (botId) {
    const ofBot = db
      .selectFrom("seats")
      .innerJoin("versions", "versions.id", "seats.versionId")
      .select("matchId");
    query = query.where(
      "id",
      "in",
      ofBot.where("botId", "=", botId).where("seats.tournamentId", "=", tournamentId),
    );
  }
  const { items, next } = pageBySerial(await query.execute(), page);
  if (items.length === 0) return { items: [], next };

  const matchIds = items.map(({ id }) => id);
  const seats = Map.groupBy(
    await selectSeats(db).where("matchId", "in", matchIds).execute(),
    (seat) => seat.matchId,
  );
  return { items: items.map((match) => ({ ...match, bots: seats.get(match.id) ?? [] })), next };
}

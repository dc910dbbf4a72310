import { type Challenge, type ChallengeScore, LIMITS } from "@hilltop/contract";
import { type Insertable, type RawBuilder, sql } from "kysely";
import { type Db, fromNow, type Tx } from "./db/connect.ts";
import type { Tables } from "./db/tables.ts";

/** Counts a user's challenges that are being played, and those of the last hour. It locks the user, so the counts stay true. */
export async function countChallenges(tx: Tx, userId: string): Promise<{ running: number; recent: number }> {
  await tx.selectFrom("users").select("id").where("id", "=", userId).forNoKeyUpdate().execute();
  return tx
    .selectFrom("challenges")
    .select([
      sql<number>`count(*) filter (where finished_at is null)`.as("running"),
      sql<number>`count(*) filter (where created_at > ${fromNow(-3_600_000)})`.as("recent"),
    ])
    .where("userId", "=", userId)
    .executeTakeFirstOrThrow();
}

/** The user's oldest in this arena make room for it. */
export async function addChallenge(tx: Tx, row: Insertable<Tables["challenges"]>): Promise<string> {
  await sql`
    delete from challenges where finished_at is not null and id in (
      select id from challenges where user_id = ${row.userId} and arena_id = ${row.arenaId} order by created_at desc offset ${LIMITS.challengesKept - 1}
    )
  `.execute(tx);
  return (await tx.insertInto("challenges").values(row).returning("id").executeTakeFirstOrThrow()).id;
}

export const findChallengeRow = (db: Db, id: string) =>
  db.selectFrom("challenges").selectAll().where("id", "=", id).executeTakeFirstOrThrow();

/** With a null score it has failed. */
export async function finishChallenge(tx: Tx, id: string, score: ChallengeScore | null): Promise<void> {
  await sql`update challenges set score = ${score && JSON.stringify(score)}, finished_at = clock_timestamp() where id = ${id}`.execute(
    tx,
  );
}

/** A blocked one would keep its sender from sending others. */
export async function failBlockedChallenges(db: Db): Promise<void> {
  await sql`
    with given_up as (delete from tasks where kind = 'challenge' and blocked returning challenge_id)
    update challenges set finished_at = now() where id in (select challenge_id from given_up)
  `.execute(db);
}

/** Newest first. One that a freeze from `until` hides is left out if it began in that freeze, and otherwise seems to be running. */
async function select(db: Db, condition: RawBuilder<unknown>, until: Date | null): Promise<Challenge[]> {
  const { rows } = await sql<Omit<Challenge, "createdAt"> & { createdAt: Date }>`
    select id, created_at, case when is_over then score end as score,
      case when not is_over then 'running' when score is null then 'failed' else 'finished' end as status,
      array(select id::text from matches where challenge_id = challenges.id and is_over order by serial) as matches,
      (select json_agg(json_build_object('botId', bot_id, 'name', name, 'version', number) order by side)
        from unnest(version_ids) with ordinality as sides (id, side) join versions using (id) join bots on bots.id = bot_id) as bots
    from challenges, lateral (select coalesce(finished_at <= coalesce(${until}::timestamptz, 'infinity'), false) as is_over) as seen
    where ${condition} and coalesce(created_at <= ${until}, true) order by created_at desc
  `.execute(db);
  return rows.map((row) => ({ ...row, createdAt: row.createdAt.toISOString() }));
}

export const findChallenge = async (db: Db, id: string, until: Date | null): Promise<Challenge | undefined> =>
  (await select(db, sql`id = ${id}`, until))[0];

export const challengesOf = (
  db: Db,
  arenaId: number,
  botId: string,
  until: Date | null,
): Promise<Challenge[]> =>
  select(
    db,
    sql`arena_id = ${arenaId} and version_ids && array(select id from versions where bot_id = ${botId})`,
    until,
  );

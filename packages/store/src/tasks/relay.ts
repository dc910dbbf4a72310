// Which kind of worker has each task's job. Several relays run at once, so none of this waits for a lock.
import { abilitiesOf } from "@hilltop/sandbox";
import { type RawBuilder, sql } from "kysely";
import { anyOf, type Db, fromNow, type Tx } from "../db/connect.ts";
import { notification } from "../db/notifications.ts";
import { seenWithin, type WorkerProfile } from "../workers.ts";
import type { Task } from "./add.ts";
import { RERUN_WINDOW } from "./turns.ts";

/** What a job is made from. */
export type SentTask = Pick<Task, "id" | "sends" | "kind" | "priority" | "alone" | "memoryMb"> & {
  delayMs: number;
};

type Kind = Pick<WorkerProfile, "kind" | "games" | "languages">;

/** A job that was sent less than this long ago may be about to start. */
const GRACE_MS = 250;
/** So that receivers that hang hold up nobody else. */
const DELIVERIES_AT_ONCE = { webhook: 2, user: 10 };

const sentColumns = sql`id, sends, kind, priority, alone, memory_mb,
  greatest(0, ceil(1000 * extract(epoch from due_at - now())))::float8 as delay_ms`;
const slowUsers = sql`select id from users where slow_until > now()`;
const isLent = sql`coalesce(lent_until > now(), false)`;
const needsSlot = sql`tasks.kind in ('build', 'match', 'try', 'hand', 'challenge')`;

function canDo({ games, languages }: Kind) {
  return sql`(tasks.languages <@ ${abilitiesOf(languages)}::text[]
    and (tasks.kind = 'deliver' or tasks.arena_id in (select id from arenas where game = any(${games}::text[]))))`;
}

async function take(db: Db, worker: Kind, condition: RawBuilder<unknown>, limit: number | null) {
  const { rows } = await sql<SentTask>`
    update tasks set sent_to = ${worker.kind}, sent_at = now(), sends = sends + 1
    where id = any(array(
      select id from tasks where not blocked and not ${isLent} and ${condition} and ${canDo(worker)}
      order by priority, id limit ${limit} for no key update skip locked
    ))
    returning ${sentColumns}
  `.execute(db);
  return rows.sort((a, b) => a.priority - b.priority || a.id - b.id);
}

/** Claims for this kind of worker the tasks that have no job, but for those that have a share to keep to. */
export function takeUnsentTasks(db: Db, worker: Kind, limit: number): Promise<SentTask[]> {
  return take(
    db,
    worker,
    sql`sent_to is null and kind <> 'deliver' and coalesce(user_id not in (${slowUsers}), true)`,
    limit,
  );
}

/** Claims tasks of the users that are rationed, until each has jobs for half of all slots. */
export function takeRationedTasks(db: Db, worker: Kind): Promise<SentTask[]> {
  const share = sql`(select greatest(1, sum(slots) / 2) from workers where ${seenWithin()})`;
  const inShare = sql`
    select next.id from (${slowUsers}) as slow, lateral (
      select id from tasks where user_id = slow.id and sent_to is null and not blocked and ${canDo(worker)} order by priority, id
      limit greatest(0, ${share} - (select count(*) from tasks where user_id = slow.id and sent_to is not null))
    ) as next`;
  return take(db, worker, sql`sent_to is null and id in (${inShare})`, null);
}

/** Claims deliveries that are due, within the share of each webhook and of each user. Those that have a job count first. */
export function takeDeliveries(db: Db, worker: Kind): Promise<SentTask[]> {
  const inShare = sql`
    select id from (
      select id, row_number() over (partition by owner_id order by sent_to is null, place, streak, id) as place_of_user from (
        select tasks.id, owner_id, sent_to, streak,
          row_number() over (partition by webhook_id order by sent_to is null, streak, tasks.id) as place
        from tasks join deliveries on deliveries.id = delivery_id join webhooks on webhooks.id = webhook_id
        where kind = 'deliver' and not blocked and due_at <= now()
      ) as due where place <= ${DELIVERIES_AT_ONCE.webhook}
    ) as chosen where place_of_user <= ${DELIVERIES_AT_ONCE.user}`;
  return take(db, worker, sql`sent_to is null and id in (${inShare})`, null);
}

/** Claims tasks that are waiting for a slot with another kind of worker, unless this kind has some of its own. */
export function takeOverTasks(db: Db, worker: Kind, limit: number): Promise<SentTask[]> {
  const isWaiting = sql`${needsSlot} and not running and due_at <= now()`;
  const condition = sql`sent_to <> ${worker.kind} and sent_at < ${fromNow(-GRACE_MS)} and ${isWaiting}
    and not exists (select from tasks where sent_to = ${worker.kind} and ${isWaiting})`;
  return take(db, worker, condition, limit);
}

export interface Lent {
  id: number;
  matchId: string;
  versionIds: number[];
}

/**
 * Takes those of a tournament's next quick matches that `choose` picks, and voids their jobs. If the borrower dies, they get new
 * ones after `leaseMs`. A task is lent only once.
 */
export function borrowMatches(
  db: Db,
  worker: Kind,
  tournamentId: string,
  leaseMs: number,
  choose: (waiting: Lent[]) => Lent[],
) {
  return db.transaction().execute(async (tx) => {
    const { rows } = await sql<Lent>`
      select tasks.id, match_id, version_ids from tasks join matches on matches.id = match_id
      where tournament_id = ${tournamentId} and starts = 0 and not blocked and lent_until is null and first_game = 1
        and languages <@ '{javascript,typescript}' and ${canDo(worker)} and coalesce(user_id not in (${slowUsers}), true)
        and not version_ids && array(select id from versions where job_cost > 1)
      order by priority, tasks.id limit ${RERUN_WINDOW} for no key update of tasks skip locked
    `.execute(tx);
    const chosen = choose(rows);
    await sql`update tasks set lent_until = ${fromNow(leaseMs)}, sent_to = null where id = ${anyOf(chosen.map(({ id }) => id))}`.execute(
      tx,
    );
    return chosen;
  });
}

export async function returnMatches(db: Db, lent: readonly Lent[]): Promise<void> {
  await sql`
    update tasks set lent_until = now() where id = ${anyOf(lent.map(({ id }) => id))} returning ${notification("tasks")}
  `.execute(db);
}

export async function listSentTasks(db: Db, { kind }: Kind): Promise<SentTask[]> {
  const query = sql<SentTask>`select ${sentColumns} from tasks where sent_to = ${kind} order by priority, id`;
  return (await query.execute(db)).rows;
}

/** Asks for new jobs for the tasks of any kind of worker that has been silent for this long. */
export async function recallTasks(db: Db, silenceMs: number): Promise<void> {
  await sql`
    update tasks set sent_to = null where id in (
      select id from tasks
      where sent_to is not null and sent_to not in (select kind from workers where ${seenWithin(silenceMs)})
      for no key update skip locked
    )
  `.execute(db);
}

export type StrandedTask = Task & { game: string };

/** Blocks the tasks that none of these workers can do. They haven't failed, which is how `freeTasks` knows them. */
export async function strandTasks(tx: Tx, workers: readonly Kind[], explain: (task: StrandedTask) => string) {
  const { rows } = await sql<StrandedTask>`
    select tasks.*, game from tasks join arenas on arenas.id = arena_id
    where sent_to is null and not blocked and not (${sql.join(workers.map(canDo), sql` or `)})
    for no key update of tasks skip locked
  `.execute(tx);
  for (const [reason, tasks] of Map.groupBy(rows, explain)) {
    await sql`
      update tasks set blocked = true, running = false, failures = 0, last_error = ${reason}
      where id = ${anyOf(tasks.map(({ id }) => id))}
    `.execute(tx);
  }
  return rows;
}

export async function freeTasks(db: Db, worker: Kind): Promise<void> {
  await sql`
    update tasks set blocked = false where id in (
      select id from tasks where blocked and failures = 0 and ${canDo(worker)} for no key update skip locked
    )
  `.execute(db);
}

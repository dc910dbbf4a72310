// `tasks` is an outbox. Work is written here in the transaction that causes it, and struck off in the one that
// stores its result.
import { type RawBuilder, type Selectable, sql } from "kysely";
import { fromNow, type Tx } from "../db/connect.ts";
import { notification, notify } from "../db/notifications.ts";
import type { Tables, TaskKind } from "../db/tables.ts";
import {
  IDLE_PRIORITY,
  LAST_TURN,
  nextTurnOf,
  type Payer,
  RERUN_PRIORITY,
  URGENT_PRIORITY,
} from "./turns.ts";

export type Task = Selectable<Tables["tasks"]>;

/** `languages` are the abilities that a worker needs for it. */
type Work = { arenaId: number; userId: string; languages: string[] };

export function addBuild(tx: Tx, work: Work & { versionId: number }): Promise<void> {
  return addOne(tx, "build", nextTurnOf(sql`${work.userId}`, sql`false`), work);
}

/** It takes the challenger's turn in the queue. */
export function addChallengeTask(
  tx: Tx,
  work: Work & { challengeId: string; cost: number; memoryMb: number },
): Promise<void> {
  return addOne(tx, "challenge", nextTurnOf(sql`${work.userId}`, sql`${work.cost > 1}`), work);
}

/** Somebody is waiting for a try or a game by hand, so those go first. */
export function addUrgent(tx: Tx, work: Work & ({ tryId: string } | { handGameId: string })): Promise<void> {
  return addOne(tx, "tryId" in work ? "try" : "hand", sql`${URGENT_PRIORITY}`, work);
}

async function addOne(tx: Tx, kind: TaskKind, priority: RawBuilder<number>, work: Work) {
  const task = { kind, priority, ...work };
  await tx.insertInto("tasks").values(task).returning(notification("tasks").as("sent")).execute();
}

/** Some games of one match. */
export interface MatchTask {
  matchId: string;
  languages: readonly string[];
  firstGame: number;
  lastGame: number;
  /** The most memory that its bots may take together. */
  memoryMb: number;
  /** Null for a rerun's and for idle ones, which come after all other work. Of those, a begun match comes first. */
  payer: Payer | null;
}

/** It takes one statement, however many users pay. */
export async function addMatchTasks(
  tx: Tx,
  arenaId: number,
  tasks: readonly MatchTask[],
  isIdle = false,
): Promise<void> {
  if (tasks.length === 0) return;
  const rows = tasks.map(({ matchId, languages, firstGame, lastGame, memoryMb, payer }, place) => ({
    ...{ place, match_id: matchId, first_game: firstGame, last_game: lastGame, memory_mb: memoryMb },
    ...{ languages, payer_id: payer?.userId, cost: payer?.cost ?? 1 },
  }));
  await sql`
    with given as (
      select *, cost > 1 as is_slow from jsonb_to_recordset(${JSON.stringify(rows)}) as given (
        place integer, match_id uuid, languages text[], first_game integer, last_game integer, memory_mb integer, payer_id uuid, cost integer
      )
    ), firsts as materialized (
      select *, ${nextTurnOf(sql`payer_id`, sql`is_slow`)} as first_turn from (select distinct payer_id, is_slow from given) as payers
    )
    insert into tasks (kind, arena_id, user_id, cost, priority, match_id, languages, first_game, last_game, memory_mb)
    select 'match', ${arenaId}, payer_id, cost,
      case when payer_id is null then ${isIdle ? IDLE_PRIORITY : RERUN_PRIORITY} - (first_game > 1)::integer
        else least(${LAST_TURN}, first_turn + sum(cost) over (partition by payer_id, is_slow order by place) - cost) end,
      match_id, languages, first_game, last_game, memory_mb
    from given left join firsts using (payer_id, is_slow) order by place
  `.execute(tx);
  await notify(tx, "tasks");
}

/**
 * The parts of a `with` that ask for a revision, if the query `owed` has struck off a task of the arena. While the arena has other
 * work, the revision waits at least `gatherMs`, to take in several results. These wait for no row that another result has.
 */
export function revisionAfter(arenaId: number, gatherMs: number) {
  return sql`
    wanted as (
      select clock_timestamp() + interval '1 ms' * case
        when exists (select from tasks where arena_id = ${arenaId} and kind in ('build', 'match') and not blocked and id not in (select id from owed))
        then greatest(${gatherMs}, pause_ms) else 0 end as due_at
      from arenas where id = ${arenaId} and exists (select from owed)
    ), asked as (
      insert into tasks (kind, arena_id, priority, due_at) select 'revise', ${arenaId}, ${URGENT_PRIORITY}, due_at from wanted
      on conflict (arena_id) where kind = 'revise' do nothing returning ${notification("tasks")}
    ), hastened as (
      update tasks set due_at = wanted.due_at, blocked = false, sent_to = null from wanted
      where arena_id = ${arenaId} and kind = 'revise' and (blocked or (tasks.due_at > wanted.due_at and not running))
      returning ${notification("tasks")}
    )`;
}

/** `finishTask` for a build, which also asks for the revision that books its matches. */
export async function finishBuild(tx: Tx, task: Task): Promise<boolean> {
  const { rows } = await sql`
    with owed as (delete from tasks where id = ${task.id} returning id), ${revisionAfter(task.arenaId, 0)} select from owed
  `.execute(tx);
  return rows.length > 0;
}

/** An arena has at most one such task, so a delay gathers many changes into one revision. */
export function requestRevision(tx: Tx, arenaId: number, delayMs = 0): Promise<void> {
  return addOrHasten(tx, arenaId, null, delayMs);
}

export function addDelivery(tx: Tx, arenaId: number, deliveryId: string): Promise<void> {
  return addOrHasten(tx, arenaId, deliveryId, 0);
}

/** If the task is there already but is due later, or blocked, it gets a new job. */
async function addOrHasten(tx: Tx, arenaId: number, deliveryId: string | null, delayMs: number) {
  const { rows } = await sql`
    insert into tasks (kind, arena_id, delivery_id, priority, due_at)
    values (${deliveryId ? "deliver" : "revise"}, ${arenaId}, ${deliveryId}, ${URGENT_PRIORITY}, ${fromNow(delayMs)})
    on conflict ${deliveryId ? sql`(delivery_id)` : sql`(arena_id) where kind = 'revise'`}
    do update set due_at = excluded.due_at, blocked = false, sent_to = null
    where tasks.blocked or (tasks.due_at > excluded.due_at and not tasks.running)
    returning id
  `.execute(tx);
  if (rows.length > 0) await notify(tx, "tasks", deliveryId ? "deliver" : "");
}

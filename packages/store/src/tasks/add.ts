// `tasks` is an outbox. Work is written here in the transaction that causes it, and struck off in the one that
// stores its result.
import { type RawBuilder, type Selectable, sql } from "kysely";
import { fromNow, type Tx } from "../db/connect.ts";
import { notify } from "../db/notifications.ts";
import type { Tables, TaskKind } from "../db/tables.ts";
import { type Payer, RERUN_PRIORITY, turnsOf, URGENT_PRIORITY } from "./turns.ts";

export type Task = Selectable<Tables["tasks"]>;

/** `languages` are the abilities that a worker needs for it. */
type Work = { arenaId: number; userId: string; languages: string[] };

export function addBuild(tx: Tx, work: Work & { versionId: number }): Promise<void> {
  const turn = turnsOf({ userId: work.userId, cost: 1 });
  return addOne(tx, "build", sql`(select ${turn} from (select 1 as place) as one)`, work);
}

export function addTryTask(tx: Tx, work: Work & { tryId: string }): Promise<void> {
  return addOne(tx, "try", sql`${URGENT_PRIORITY}`, work);
}

export function addHandTask(tx: Tx, work: Work & { handGameId: string }): Promise<void> {
  return addOne(tx, "hand", sql`${URGENT_PRIORITY}`, work);
}

async function addOne(tx: Tx, kind: TaskKind, priority: RawBuilder<number>, work: Work) {
  const task = { kind, priority, ...work };
  await tx.insertInto("tasks").values(task).execute();
  await notify(tx, "tasks");
}

/** Some games of one match. */
export interface MatchTask {
  matchId: string;
  languages: readonly string[];
  firstGame: number;
  lastGame: number;
  /** The most memory that its bots may take together. */
  memoryMb: number;
}

/** Without a payer they are a rerun's, which come after all other work. Of those, a begun match comes first. */
export async function addMatchTasks(
  tx: Tx,
  arenaId: number,
  tasks: readonly MatchTask[],
  payer: Payer | null,
): Promise<void> {
  if (tasks.length === 0) return;
  const rows = tasks.map(({ matchId, languages, firstGame, lastGame, memoryMb }, place) => ({
    ...{ place, match_id: matchId, first_game: firstGame, last_game: lastGame, memory_mb: memoryMb },
    languages,
  }));
  await sql`
    insert into tasks (kind, arena_id, user_id, cost, priority, match_id, languages, first_game, last_game, memory_mb)
    select 'match', ${arenaId}, ${payer?.userId ?? null}, ${payer?.cost ?? 1},
      ${payer ? turnsOf(payer) : sql`${RERUN_PRIORITY} - (first_game > 1)::integer`},
      match_id, languages, first_game, last_game, memory_mb
    from jsonb_to_recordset(${JSON.stringify(rows)})
      as given (place integer, match_id uuid, languages text[], first_game integer, last_game integer, memory_mb integer)
    order by place
  `.execute(tx);
  await notify(tx, "tasks");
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

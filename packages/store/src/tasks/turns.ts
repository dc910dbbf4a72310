// A task's priority in BullMQ, where lower goes first. Between the urgent tasks and the reruns, a priority is a turn:
// each user's tasks follow one another, as far apart as they cost, so that all users with work get the same time.
import { type RawBuilder, sql } from "kysely";
import { fromNow, type Tx } from "../db/connect.ts";
import { notify } from "../db/notifications.ts";

export const URGENT_PRIORITY = 1;
/** The last priority that BullMQ has. */
export const IDLE_PRIORITY = 2 ** 21 - 1;
export const RERUN_PRIORITY = IDLE_PRIORITY - 1;
/** About how many of a rerun's matches wait at once. Booking all of a large arena's would lock it for long. */
export const RERUN_WINDOW = 2000;
/** Turns start from the first again whenever the queue runs empty. */
const FIRST_TURN = 10;
export const LAST_TURN = RERUN_PRIORITY - 2;
const TURN_MS = 250;
const RATIONED_MS = 10 * 60_000;

/** Whose turns some tasks take, and how many each. */
export interface Payer {
  userId: string;
  cost: number;
}

export const costOf = (milliseconds: number): number => Math.max(1, Math.round(milliseconds / TURN_MS));

const isTurn = sql<boolean>`not blocked and priority between ${FIRST_TURN} and ${LAST_TURN}`;

/**
 * A user's next turn: just after the one that is being served, or after their own waiting tasks. Their quick tasks don't wait
 * for their slow ones, since a host who imports a contest owns all of its bots.
 */
export function nextTurnOf(userId: RawBuilder<unknown>, isSlow: RawBuilder<unknown>) {
  return sql<number>`least(${LAST_TURN}, greatest(
    ${FIRST_TURN},
    (select min(priority) + 1 from tasks where ${isTurn}),
    (select priority + cost from tasks where user_id = ${userId} and (cost > 1) = ${isSlow} and ${isTurn} order by priority desc limit 1)
  ))`;
}

/** Makes a version's owner pay for its waiting and future matches, once it has turned out to be slow. */
export async function chargeVersion(tx: Tx, versionId: number, payer: Payer): Promise<void> {
  await tx.updateTable("versions").set({ jobCost: payer.cost }).where("id", "=", versionId).execute();
  await sql`
    with waiting as (
      select tasks.id as place from tasks join matches on matches.id = match_id
      where ${versionId} = any(version_ids) and first_game = 1 and cost < ${payer.cost} and not running and ${isTurn}
      for no key update of tasks skip locked
    )
    update tasks set user_id = ${payer.userId}, cost = ${payer.cost}, sent_to = null,
      priority = least(${LAST_TURN}, ${nextTurnOf(sql`${payer.userId}`, sql`${payer.cost > 1}`)} + ${payer.cost} * ahead)
    from (select place, row_number() over (order by place) - 1 as ahead from waiting) as turns where id = place
  `.execute(tx);
  await notify(tx, "tasks");
}

/**
 * A job can't make way in the middle of a game. So for a while after one of an entrant's games has outlasted a job, their
 * tasks may take only some of the slots, and all matches of their bots count as theirs.
 */
export async function rationUser(tx: Tx, userId: string): Promise<void> {
  const { rows } = await sql<{ wasSlow: boolean }>`
    update users set slow_until = ${fromNow(RATIONED_MS)} from users as old
    where users.id = ${userId} and old.id = users.id and users.kind = 'entrant'
    returning coalesce(old.slow_until > now(), false) as was_slow
  `.execute(tx);
  if (rows[0]?.wasSlow !== false) return;
  await sql`
    with own as (select array_agg(versions.id) as ids from versions join bots on bots.id = bot_id where owner_id = ${userId})
    update tasks set user_id = ${userId}, sent_to = null where id in (
      select tasks.id from tasks left join matches on matches.id = match_id
      where not running and priority <= ${LAST_TURN} and (user_id = ${userId} or version_ids && (select ids from own))
      for no key update of tasks skip locked
    )
  `.execute(tx);
}

/** Lets an arena's tasks start only when there are no others. They must not have been sent yet. */
export async function putLast(tx: Tx, arenaId: number): Promise<void> {
  await tx.updateTable("tasks").set({ priority: RERUN_PRIORITY }).where("arenaId", "=", arenaId).execute();
}

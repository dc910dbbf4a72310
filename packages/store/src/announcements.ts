// Which webhooks hear of what. Each function queues its events in a few statements, however many webhooks there are.
import { randomUUID } from "node:crypto";
import type { ArenaEvent, EventType, Problem, RankChange } from "@hilltop/contract";
import { sql } from "kysely";
import type { Tx } from "./db/connect.ts";
import { notify } from "./db/notifications.ts";
import { URGENT_PRIORITY } from "./tasks/turns.ts";

interface Arena {
  id: number;
  slug: string;
  revision: number;
  frozenRevision: number | null;
}

/** In a private arena, the webhook of someone who is no longer a member hears nothing. */
function listenersTo(tx: Tx, arenaId: number, type: EventType) {
  return tx
    .selectFrom("webhooks")
    .innerJoin("arenas", "arenas.id", "webhooks.arenaId")
    .innerJoin("users", "users.id", "webhooks.ownerId")
    .leftJoin("members", (join) =>
      join.onRef("members.arenaId", "=", "arenas.id").onRef("members.userId", "=", "users.id"),
    )
    .select(["webhooks.id", "botId", "top", "ownerId", "team"])
    .where("arenas.id", "=", arenaId)
    .where("disabledReason", "is", null)
    .where(
      sql<boolean>`${type} = any(events) and (visibility <> 'private' or users.kind = 'admin' or access is not null)`,
    )
    .execute();
}

async function send(
  tx: Tx,
  arenaId: number,
  messages: readonly { event: ArenaEvent; to: readonly { id: string }[] }[],
): Promise<void> {
  const timestamp = new Date().toISOString();
  const events = messages
    .filter(({ to }) => to.length > 0)
    .map(({ event: { type, data }, to }) => ({
      id: randomUUID(),
      payload: JSON.stringify({ type, timestamp, data }),
      webhooks: to.map(({ id }) => id),
    }));
  if (events.length === 0) return;
  await sql`
    with given as (
      select * from jsonb_to_recordset(${JSON.stringify(events)}) as given (id uuid, payload text, webhooks uuid[])
    ), stored as (
      insert into events select id, payload from given
    ), owed as (
      insert into deliveries (event_id, webhook_id) select id, unnest(webhooks) from given returning id
    )
    insert into tasks (kind, arena_id, delivery_id, priority) select 'deliver', ${arenaId}, id, ${URGENT_PRIORITY} from owed
  `.execute(tx);
  await notify(tx, "tasks", "deliver");
}

/** During a freeze nobody hears of ranks, since even a host's webhook may lead to the entrants' chat. */
export async function announceRanks(
  tx: Tx,
  arena: Arena,
  role: string,
  all: readonly RankChange[],
): Promise<void> {
  if (arena.frozenRevision !== null) return;
  const byBot = Map.groupBy(all, ({ botId }) => botId);
  const audiences = Map.groupBy(
    await listenersTo(tx, arena.id, "rank.changed"),
    ({ botId, top }) => `${botId} ${top}`,
  );
  const messages = [...audiences.values()].flatMap((to) => {
    const { botId, top } = to[0] as (typeof to)[number];
    const isHigh = (rank: number | null): boolean => top === null || (rank !== null && rank <= top);
    const changes = (botId === null ? all : (byBot.get(botId) ?? [])).filter(
      ({ from, to }) => isHigh(from) || isHigh(to),
    );
    const event: ArenaEvent = {
      type: "rank.changed",
      data: { arena: arena.slug, role, revision: arena.revision, changes },
    };
    return changes.length > 0 ? { event, to } : [];
  });
  await send(tx, arena.id, messages);
}

async function announceStage(tx: Tx, arena: Arena, type: "arena.closed" | "arena.final"): Promise<void> {
  const data = { arena: arena.slug, revision: arena.frozenRevision ?? arena.revision };
  await send(tx, arena.id, [{ event: { type, data }, to: await listenersTo(tx, arena.id, type) }]);
}

/** Does nothing if this closing has been announced. */
export async function announceClosed(tx: Tx, arena: Arena): Promise<void> {
  const { numUpdatedRows } = await tx
    .updateTable("arenas")
    .set({ isClosingAnnounced: true })
    .where((where) => where.and({ id: arena.id, isClosingAnnounced: false }))
    .executeTakeFirst();
  if (numUpdatedRows > 0n) await announceStage(tx, arena, "arena.closed");
}

export async function announceFinal(tx: Tx, arena: Arena): Promise<void> {
  await announceClosed(tx, arena);
  await announceStage(tx, arena, "arena.final");
}

/** Tells each version's owners, once, of its first problem. */
export async function announceProblems(tx: Tx, arena: Arena): Promise<void> {
  const { rows } = await sql<{
    botId: string;
    ownerId: string;
    team: string | null;
    name: string;
    version: number;
    status: string;
    problem: Problem;
  }>`
    update versions set is_problem_announced = true from bots
    where bots.id = bot_id and arena_id = ${arena.id} and problem is not null and not is_problem_announced
    returning bot_id, owner_id, team, name, number as version, status, problem
  `.execute(tx);
  const listeners = rows.length > 0 ? await listenersTo(tx, arena.id, "version.problem") : [];
  const messages = rows.map(({ ownerId, team, problem: { kind, message, file, line }, ...version }) => ({
    event: {
      type: "version.problem",
      data: { arena: arena.slug, ...version, problem: { kind, message, file, line } },
    } as const,
    to: listeners.filter(
      (each) =>
        (team === null ? each.ownerId === ownerId : each.team === team) &&
        (each.botId ?? version.botId) === version.botId,
    ),
  }));
  await send(tx, arena.id, messages);
}

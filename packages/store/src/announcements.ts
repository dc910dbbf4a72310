// Which webhooks hear of what. Each function queues its events in a few statements, however many webhooks there are.
import { randomUUID } from "node:crypto";
import type { Holder } from "@hilltop/contest";
import type { ArenaEvent, EventType, Problem, RankChange } from "@hilltop/contract";
import { rankChanges } from "@hilltop/ranking";
import { sql } from "kysely";
import type { ArenaRow } from "./arenas.ts";
import type { Tx } from "./db/connect.ts";
import { notify } from "./db/notifications.ts";
import { describeRounds, findChampion, loadBracket } from "./revisions/brackets.ts";
import { loadBoard } from "./revisions/leaderboards.ts";
import { URGENT_PRIORITY } from "./tasks/turns.ts";

type Arena = Pick<ArenaRow, "id" | "slug" | "revision">;

/** In a private arena, the webhook of someone who is no longer a member hears nothing. */
function listenersTo(tx: Tx, arenaId: number, type: EventType) {
  return tx
    .selectFrom("webhooks")
    .innerJoin("arenas", "arenas.id", "webhooks.arenaId")
    .innerJoin("users", "users.id", "webhooks.ownerId")
    .leftJoin("members", (join) =>
      join.onRef("members.arenaId", "=", "arenas.id").onRef("members.userId", "=", "users.id"),
    )
    .select(["webhooks.id", "botId", "top", "ownerId as userId"])
    .select(sql<string | null>`case when access is not null then team_id end`.as("teamId"))
    .select(
      sql<boolean>`all_problems and (users.kind = 'admin' or access is not distinct from 'host')`.as(
        "wantsAllProblems",
      ),
    )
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

/** Tells of the net change from an earlier revision to the latest. */
export async function announceRanksSince(tx: Tx, arena: ArenaRow, since: number): Promise<void> {
  if ((await listenersTo(tx, arena.id, "rank.changed")).length === 0) return;
  for (const { id: role } of arena.outline.roles) {
    const [before, after] = [
      await loadBoard(tx, arena.id, since, role),
      await loadBoard(tx, arena.id, arena.revision, role),
    ];
    await announceRanks(tx, arena, role, rankChanges(before.items, after.items));
  }
}

export async function announceRanks(
  tx: Tx,
  arena: Arena,
  role: string,
  all: readonly RankChange[],
): Promise<void> {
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

export async function announceStage(
  tx: Tx,
  { id, slug }: Arena,
  type: "arena.closed" | "arena.final",
  revision: number,
) {
  await tell(tx, id, { type, data: { arena: slug, revision } });
}

export async function announceRound(tx: Tx, arena: ArenaRow, round: number): Promise<void> {
  const bracket = await loadBracket(tx, arena);
  const [shown] = bracket
    ? await describeRounds(tx, { ...bracket, rounds: bracket.rounds.slice(round - 1, round) })
    : [];
  if (shown)
    await tell(tx, arena.id, { type: "bracket.round", data: { arena: arena.slug, round, ...shown } });
}

export async function announceChampion(tx: Tx, arena: ArenaRow): Promise<void> {
  const champion = await findChampion(tx, arena);
  if (champion)
    await tell(tx, arena.id, { type: "bracket.champion", data: { arena: arena.slug, ...champion } });
}

const tell = async (tx: Tx, arenaId: number, event: ArenaEvent): Promise<void> =>
  send(tx, arenaId, [{ event, to: await listenersTo(tx, arenaId, event.type) }]);

type Troubled = {
  botId: string;
  ownerId: string;
  teamId: string | null;
  name: string;
  version: number;
  status: string;
};

/** Tells those who `hear` of a version, once, of its first problem. */
export async function announceProblems(
  tx: Tx,
  arena: Arena,
  hears: (listener: Holder & { wantsAllProblems: boolean }, bot: Troubled) => boolean,
) {
  const { rows } = await sql<Troubled & { problem: Problem }>`
    update versions set is_problem_announced = true from bots
    where bots.id = bot_id and arena_id = ${arena.id} and problem is not null and not is_problem_announced
    returning bot_id, owner_id, team_id, name, number as version, status, problem
  `.execute(tx);
  const listeners = rows.length > 0 ? await listenersTo(tx, arena.id, "version.problem") : [];
  const messages = rows.map((row) => {
    const [{ botId, name, version, status }, { kind, message, file, line }] = [row, row.problem];
    const data = { arena: arena.slug, botId, name, version, status, problem: { kind, message, file, line } };
    const to = listeners.filter((each) => hears(each, row) && (each.botId ?? botId) === botId);
    return { event: { type: "version.problem", data } as const, to };
  });
  await send(tx, arena.id, messages);
}

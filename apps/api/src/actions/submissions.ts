import { type Accepted, LIMITS, Refusal, type User } from "@hilltop/contract";
import { needsToBuild, type Source } from "@hilltop/sandbox";
import * as store from "@hilltop/store";

export interface Submission {
  user: User;
  source: Source;
  description?: string | undefined;
  /** When its request had arrived, on the clock of `performance.now()`. By default that is now. */
  arrivedAt?: number;
}

/** `arena` must have been read just now. A request that came in time is taken unless the board may be final by now. */
export function requireOpen(arena: store.ArenaRow, arrivedAt = Infinity): void {
  const wasLate = (arena.closedMs ?? 0) >= performance.now() - arrivedAt;
  if (!arena.closed || !(wasLate || arena.final || (arena.settled && store.isOver(arena)))) return;
  throw new Refusal(409, `This arena closed at ${arena.closesAt?.toISOString()}.`);
}

export async function submitBot(
  tx: store.Tx,
  arenaId: number,
  { name, role, isReference = false }: { name: string; role: string; isReference?: boolean | undefined },
  submission: Submission,
): Promise<Accepted> {
  const arena = await store.lockArena(tx, arenaId);
  const bot = {
    arenaId,
    ownerId: submission.user.id,
    name,
    role,
    isReference,
    description: submission.description || null,
  };
  return addVersion(tx, arena, { ...bot, id: await store.addBot(tx, bot) }, submission);
}

export async function submitVersion(
  tx: store.Tx,
  known: store.BotRow,
  submission: Submission,
): Promise<Accepted> {
  const arena = await store.lockArena(tx, known.arenaId);
  const bot = await store.findBot(tx, known.id);
  if (bot.banReason !== null) throw new Refusal(409, `This bot is banned: ${bot.banReason}`);
  if (bot.withdrawnAt) throw new Refusal(409, "This bot was withdrawn. Submit a new bot instead.");
  const { description } = submission;
  if (description !== undefined) await store.updateBot(tx, bot.id, { description: description || null });
  return addVersion(tx, arena, bot, submission);
}

type Owned = Pick<store.BotRow, "id" | "ownerId" | "role">;

async function addVersion(
  tx: store.Tx,
  arena: store.ArenaRow,
  bot: Owned,
  { user, source, arrivedAt }: Submission,
): Promise<Accepted> {
  requireOpen(arena, arrivedAt);
  if (!user.admin) await requireQuota(tx, arena, bot);
  const { id: versionId, number } = await store.addVersion(tx, bot.id, source);
  await store.addBuild(tx, {
    arenaId: arena.id,
    userId: bot.ownerId,
    versionId,
    languages: needsToBuild(source),
  });
  await store.setSettled(tx, arena, false);
  return { id: bot.id, version: number, status: "building" };
}

async function requireQuota(
  tx: store.Tx,
  arena: store.ArenaRow,
  { id, ownerId, role }: Owned,
): Promise<void> {
  // A bot that was only ever rejected takes no place, so that typos don't use up the quota.
  const entered = await store.findEnteredBots(tx, { arenaId: arena.id, ownerId, role });
  if (!entered.includes(id) && entered.length >= arena.maxBotsPerUser) {
    throw new Refusal(
      409,
      `You have reached this arena's limit of ${arena.maxBotsPerUser} bots (maxBotsPerUser) for the role ` +
        `${role}. Withdraw one, or submit a new version of one.`,
    );
  }
  const builds = await store.countBuilds(tx, ownerId);
  if (builds >= LIMITS.buildsInProgressPerUser) {
    throw new Refusal(429, `You have ${builds} versions waiting to be built. Let some of them finish first.`);
  }
}

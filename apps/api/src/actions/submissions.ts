import { type Accepted, LIMITS, Refusal, type User } from "@hilltop/contract";
import { needsToBuild, type Source } from "@hilltop/sandbox";
import * as store from "@hilltop/store";
import { may, owns, type Person } from "../access.ts";

export interface Submission extends Person {
  user: User;
  source: Source;
  description?: string | undefined;
  /** When its request had arrived, on the clock of `performance.now()`. By default that is now. */
  arrivedAt?: number;
}

export function requireOpened(arena: store.ArenaRow, person: Person): void {
  if (!arena.opened && !may(person, "enterFreely"))
    throw new Refusal(409, `This arena opens at ${arena.opensAt?.toISOString()}.`);
}

/** `arena` must have been read just now. A request that came in time is taken unless the board may be final by now. */
export function requireUnclosed(arena: store.ArenaRow, { place }: Person, arrivedAt = Infinity): void {
  const closedMs = store.closedMsFor(arena, place?.closesAt);
  const wasLate = closedMs >= performance.now() - arrivedAt;
  if (closedMs < 0 || !(wasLate || arena.final || (arena.settled && store.isOver(arena)))) return;
  const deadline = new Date(Math.max(arena.closesAt?.getTime() ?? 0, place?.closesAt?.getTime() ?? 0));
  throw new Refusal(409, `This arena closed at ${deadline.toISOString()}.`);
}

interface NewBot {
  name: string;
  role: string;
  isReference?: boolean | undefined;
  /** By default it is whoever submits it. */
  ownerId?: string | undefined;
}

export async function submitBot(
  tx: store.Tx,
  arenaId: number,
  { name, role, isReference = false, ...given }: NewBot,
  submission: Submission,
): Promise<Accepted> {
  const arena = await store.shareArena(tx, arenaId);
  const ownerId = given.ownerId ?? submission.user.id;
  const team = (!isReference && (await store.findPlace(tx, arenaId, ownerId))?.team) || null;
  const bot = {
    arenaId,
    ownerId,
    team,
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
  const arena = await store.shareArena(tx, known.arenaId);
  const bot = await store.findBot(tx, known.id);
  if (bot.banReason !== null) throw new Refusal(409, `This bot is banned: ${bot.banReason}`);
  if (bot.withdrawnAt) throw new Refusal(409, "This bot was withdrawn. Submit a new bot instead.");
  const { description } = submission;
  if (description !== undefined) await store.updateBot(tx, bot.id, { description: description || null });
  return addVersion(tx, arena, bot, submission);
}

type Owned = Pick<store.BotRow, "id" | "ownerId" | "team" | "role" | "isReference">;

async function addVersion(
  tx: store.Tx,
  arena: store.ArenaRow,
  bot: Owned,
  submission: Submission,
): Promise<Accepted> {
  const { source, user, arrivedAt } = submission;
  const isFree = may(submission, "enterFreely");
  requireOpened(arena, submission);
  // A late entry of staff's own would be a competitor like any other.
  if (!isFree || (owns(submission, bot) && !bot.isReference)) requireUnclosed(arena, submission, arrivedAt);
  if (!isFree) await requireQuota(tx, arena, bot, user.id);
  // Whoever uploads pays, in room and in turns, even for a partner's bot.
  const payerId = isFree ? bot.ownerId : user.id;
  const { id: versionId, number } = await store.addVersion(tx, bot.id, payerId, source);
  await store.addBuild(tx, {
    arenaId: arena.id,
    userId: payerId,
    versionId,
    languages: needsToBuild(source),
  });
  await store.setSettled(tx, arena, false);
  return { id: bot.id, version: number, status: "building" };
}

async function requireQuota(
  tx: store.Tx,
  arena: store.ArenaRow,
  { id, ownerId, team, role }: Owned,
  userId: string,
): Promise<void> {
  // A bot that was only ever rejected takes no place, so that typos don't use up the quota.
  const entered = await store.findEnteredBots(tx, { arenaId: arena.id, ownerId, team, role });
  if (!entered.includes(id) && entered.length >= arena.maxBotsPerUser) {
    throw new Refusal(
      409,
      `${team === null ? "You have" : "Your team has"} reached this arena's limit of ${arena.maxBotsPerUser} bots (maxBotsPerUser) for the role ` +
        `${role}. Withdraw one, or submit a new version of one.`,
    );
  }
  const builds = await store.countBuilds(tx, userId);
  if (builds >= LIMITS.buildsInProgressPerUser) {
    throw new Refusal(429, `You have ${builds} versions waiting to be built. Let some of them finish first.`);
  }
}

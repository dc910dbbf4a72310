import { type Accepted, LIMITS, Refusal, type User } from "@hilltop/contract";
import type { Source } from "@hilltop/sandbox";
import { sql } from "kysely";
import { type ArenaRow, lockArena, requireOpen, setSettled } from "./arenas.ts";
import { type BotRow, findBot } from "./bots.ts";
import type { Tx } from "./db/connect.ts";
import { saveSource } from "./programs.ts";
import { addBuild } from "./tasks/add.ts";

export interface Submission {
  user: User;
  source: Source;
  description?: string | undefined;
}

export async function submitBot(
  tx: Tx,
  arenaId: number,
  { name, role }: { name: string; role: string },
  submission: Submission,
): Promise<Accepted> {
  const arena = await lockArena(tx, arenaId);
  const bot = await tx
    .insertInto("bots")
    .values({ arenaId, ownerId: submission.user.id, name, role, description: submission.description || null })
    .returning(["id", "ownerId", "role"])
    .executeTakeFirstOrThrow();
  return addVersion(tx, arena, bot, 1, submission);
}

export async function submitVersion(tx: Tx, known: BotRow, submission: Submission): Promise<Accepted> {
  const arena = await lockArena(tx, known.arenaId);
  const bot = await findBot(tx, known.id);
  if (bot.banReason !== null) throw new Refusal(409, `This bot is banned: ${bot.banReason}`);
  if (bot.withdrawnAt) throw new Refusal(409, "This bot was withdrawn. Submit a new bot instead.");
  if (submission.description !== undefined) {
    await tx
      .updateTable("bots")
      .set({ description: submission.description || null })
      .where("id", "=", bot.id)
      .execute();
  }
  return addVersion(tx, arena, bot, bot.version + 1, submission);
}

type Owned = Pick<BotRow, "id" | "ownerId" | "role">;

async function addVersion(
  tx: Tx,
  arena: ArenaRow,
  bot: Owned,
  number: number,
  { user, source }: Submission,
): Promise<Accepted> {
  requireOpen(arena);
  if (!user.admin) await requireQuota(tx, arena, bot);
  const version = await tx
    .insertInto("versions")
    .values({ botId: bot.id, number, programId: await saveSource(tx, source) })
    .returning(["id", "status"])
    .executeTakeFirstOrThrow();
  await addBuild(tx, {
    arenaId: arena.id,
    userId: bot.ownerId,
    versionId: version.id,
    language: source.language,
  });
  await setSettled(tx, arena, false);
  return { id: bot.id, version: number, status: version.status };
}

async function requireQuota(tx: Tx, arena: ArenaRow, bot: Owned): Promise<void> {
  // A bot that was only ever rejected takes no place, so that typos don't use up the quota.
  const { others } = await tx
    .selectFrom("bots")
    .innerJoin("versions", "versions.botId", "bots.id")
    .select(sql<number>`count(distinct bots.id)`.as("others"))
    .where((where) => where.and({ arenaId: arena.id, ownerId: bot.ownerId, role: bot.role }))
    .where("bots.id", "!=", bot.id)
    .where("withdrawnAt", "is", null)
    .where("status", "!=", "rejected")
    .executeTakeFirstOrThrow();
  const hasPlace = await tx
    .selectFrom("versions")
    .select("id")
    .where("botId", "=", bot.id)
    .where("status", "!=", "rejected")
    .executeTakeFirst();
  if (!hasPlace && others >= arena.maxBotsPerUser) {
    throw new Refusal(
      409,
      `You have reached this arena's limit of ${arena.maxBotsPerUser} bots (maxBotsPerUser) for the role ` +
        `${bot.role}. Withdraw one, or submit a new version of one.`,
    );
  }

  const { builds } = await tx
    .selectFrom("tasks")
    .select(sql<number>`count(*)`.as("builds"))
    .where((where) => where.and({ userId: bot.ownerId, kind: "build" }))
    .executeTakeFirstOrThrow();
  if (builds >= LIMITS.buildsInProgressPerUser) {
    throw new Refusal(429, `You have ${builds} versions waiting to be built. Let some of them finish first.`);
  }
}

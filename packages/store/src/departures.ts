import type { Game } from "@hilltop/games";
import { lockArena, requireOpen, unsettle } from "./arenas.ts";
import { type BotRow, findBot } from "./bots.ts";
import type { Tx } from "./db/connect.ts";
import { scheduleBot, unscheduleVersions } from "./schedule.ts";
import { addBuild } from "./tasks/add.ts";

export async function withdrawBot(tx: Tx, bot: BotRow): Promise<void> {
  const arena = await lockArena(tx, bot.arenaId);
  requireOpen(arena);
  if ((await findBot(tx, bot.id)).withdrawnAt) return;
  await tx.updateTable("bots").set({ withdrawnAt: new Date() }).where("id", "=", bot.id).execute();
  await unscheduleBot(tx, bot.id);
  await unsettle(tx, arena);
}

export async function banBot(tx: Tx, bot: BotRow, reason: string): Promise<void> {
  const arena = await lockArena(tx, bot.arenaId);
  await tx.updateTable("bots").set({ banReason: reason }).where("id", "=", bot.id).execute();
  await unscheduleBot(tx, bot.id);
  await unsettle(tx, arena);
}

/** Its finished matches still stand, so it plays only those that it missed. */
export async function reinstateBot(tx: Tx, bot: BotRow, game: Game): Promise<void> {
  const arena = await lockArena(tx, bot.arenaId);
  if ((await findBot(tx, bot.id)).banReason === null) return;
  await tx.updateTable("bots").set({ banReason: null }).where("id", "=", bot.id).execute();
  const unbuilt = await tx
    .selectFrom("versions")
    .innerJoin("programs", "programs.id", "versions.programId")
    .select(["versions.id as versionId", "language"])
    .where((where) => where.and({ botId: bot.id, status: "building" }))
    .execute();
  for (const version of unbuilt) await addBuild(tx, { arenaId: arena.id, userId: bot.ownerId, ...version });
  await scheduleBot(tx, arena.id, game, bot.id);
  await unsettle(tx, arena);
}

async function unscheduleBot(tx: Tx, botId: string): Promise<void> {
  const versions = await tx.selectFrom("versions").select("id").where("botId", "=", botId).execute();
  const ids = versions.map(({ id }) => id);
  await tx.deleteFrom("tasks").where("versionId", "in", ids).execute();
  await unscheduleVersions(tx, ids);
}

import { Refusal } from "@hilltop/contract";
import { needsToBuild } from "@hilltop/sandbox";
import * as store from "@hilltop/store";
import { may, type Person } from "../access.ts";
import { requireUnclosed } from "./submissions.ts";

export async function withdrawBot(
  tx: store.Tx,
  bot: store.BotRow,
  person: Person,
  arrivedAt: number,
): Promise<void> {
  const arena = await store.lockArena(tx, bot.arenaId);
  requireUnclosed(arena, person, arrivedAt);
  if (!(await store.findBot(tx, bot.id)).withdrawnAt)
    await takeOut(tx, arena, bot.id, { withdrawnAt: new Date() });
}

export async function changeBot(
  tx: store.Tx,
  bot: store.BotRow,
  person: Person,
  { name, description }: { name?: string; description?: string },
): Promise<void> {
  const arena = await store.lockArena(tx, bot.arenaId);
  if (!may(person, "host")) requireUnclosed(arena, person);
  if (!may(person, "host") && (bot.banReason !== null || bot.withdrawnAt))
    throw new Refusal(409, "This bot has left the arena.");
  if (description !== undefined) await store.updateBot(tx, bot.id, { description: description || null });
  if (name === undefined || name === bot.name) return;
  await store.renameBot(tx, bot.id, name);
  await store.unsettle(tx, arena);
}

export async function banBot(tx: store.Tx, bot: store.BotRow, banReason: string): Promise<void> {
  await takeOut(tx, await store.lockArena(tx, bot.arenaId), bot.id, { banReason });
}

/** Its finished matches still stand, so it plays only those that it missed. */
export async function reinstateBot(tx: store.Tx, bot: store.BotRow): Promise<void> {
  const arena = await store.lockArena(tx, bot.arenaId);
  if ((await store.findBot(tx, bot.id)).banReason === null) return;
  await store.updateBot(tx, bot.id, { banReason: null });
  for (const { status, versionId, ...source } of await store.versionsOf(tx, bot.id)) {
    if (status === "building")
      await store.addBuild(tx, {
        arenaId: arena.id,
        userId: bot.ownerId,
        versionId,
        languages: needsToBuild(source),
      });
  }
  await store.unsettle(tx, arena);
}

export async function deleteVersion(tx: store.Tx, known: store.BotRow): Promise<void> {
  await store.lockArena(tx, known.arenaId);
  const version = await store.findVersion(tx, known.id, known.version);
  if (version.status !== "rejected") throw new Refusal(409, "Only a rejected version can be deleted.");
  if (await store.isBooked(tx, version.versionId))
    throw new Refusal(409, "This version is in a round that is being played. Delete it once that has ended.");
  await store.deleteVersion(tx, version);
}

async function takeOut(
  tx: store.Tx,
  arena: store.ArenaRow,
  botId: string,
  why: { withdrawnAt: Date } | { banReason: string },
) {
  await store.updateBot(tx, botId, why);
  await store.unbookVersions(
    tx,
    (await store.versionsOf(tx, botId)).map(({ versionId }) => versionId),
    { breaksRounds: "banReason" in why },
  );
  await store.unsettle(tx, arena);
}

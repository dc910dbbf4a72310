import { Stage } from "../stage.ts";
import { ARENA, arenaSettled, type Boards, createArena, readBoards } from "./arena.ts";
import type { Entry } from "./bots.ts";

/** The leaderboards of these bots on servers of their own, where nothing goes wrong. */
export async function playUndisturbed(seed: string, bots: readonly Entry[]): Promise<Boards> {
  await using stage = new Stage();
  await stage.usePostgresAndRedis();
  const { admin } = await stage.start("serve", { HILLTOP_WORKER_SLOTS: "2" });
  await createArena(admin, seed);
  for (const { name, role, language, files } of bots)
    await admin.post(`${ARENA}/bots`, { name, role, language, files });
  return await readBoards(admin, (await arenaSettled(admin)).revision);
}

import { Stage } from "../stage.ts";
import { ARENA, arenaSettled, createArena, readBoards } from "./arena.ts";
import type { Entry } from "./bots.ts";
import { openSideArenas, SIDE_PATHS, sideResults } from "./side-arenas.ts";

/** The leaderboards of these bots on servers of their own, where nothing goes wrong. */
export async function playUndisturbed(seed: string, bots: readonly Entry[]) {
  await using stage = new Stage();
  await stage.usePostgresAndRedis();
  const { admin } = await stage.start("serve", { HILLTOP_WORKER_SLOTS: "2" });
  await createArena(admin, seed);
  for (const { name, role, language, files } of bots)
    await admin.post(`${ARENA}/bots`, { name, role, language, files });
  await openSideArenas(admin, seed);
  // Only a rerun of a ladder is free of the order in which its bots were built.
  await admin.post(`${SIDE_PATHS[0]}/tournaments`, {});
  return {
    boards: await readBoards(admin, (await arenaSettled(admin)).revision),
    side: await sideResults(admin),
  };
}

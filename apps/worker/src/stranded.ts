import * as store from "@hilltop/store";

/** Blocks the work that no live worker can do, so that other bots go on, and frees it when one can again. */
export async function tendStrandedTasks(db: store.Db): Promise<void> {
  const languages = (await store.liveWorkers(db)).flatMap((worker) => worker.languages);
  const served = store.sandboxLanes(languages);
  await store.freeStrandedTasks(db, served);
  for (const id of store.TOOLCHAIN_LANGUAGES.filter((each) => !served.includes(store.buildLane(each)))) {
    const reason = `No running worker has ${id}. ${languages.find((language) => language.id === id)?.hint ?? ""}`;
    for (const arenaId of await store.strandTasks(db, store.buildLane(id), reason)) {
      await db.transaction().execute(async (tx) => store.unsettle(tx, await store.lockArena(tx, arenaId)));
    }
  }
}

import { chooseField, summarise } from "@hilltop/ranking";
import * as store from "@hilltop/store";
import { enterField, neededBy, type Revise } from "./entries.ts";

/** A solo game is ranked this way too: each version has one match, and no opponent. */
export const reviseRoundRobin: Revise = async (tx, { live, rerun }, game) => {
  const contenders = await store.findContenders(tx, live.arenaId);
  const ids = contenders.map(({ id }) => id);
  let [tournament, tallies] = [live, await store.loadTallies(tx, live.id)];
  const incumbents = new Set(tallies.keys());

  if (rerun) {
    const unbooked = await store.bookRerun(tx, rerun, game, contenders);
    const needed = neededBy(rerun, contenders, ({ id }) => incumbents.has(id));
    if (unbooked === undefined && !(await store.hasUnfinishedMatchAmong(tx, rerun.id, needed))) {
      await store.promoteRerun(tx, live, rerun);
      [tournament, tallies] = [rerun, await store.loadTallies(tx, rerun.id)];
    } else await tallyAhead(tx, rerun.id, ids, unbooked);
  }

  const newcomers = ids.filter((id) => !incumbents.has(id));
  const field = chooseField({
    contenders,
    incumbents,
    played: await store.findPlayed(tx, tournament.id, newcomers, ids),
    building: await store.findBuilding(tx, live.arenaId),
    unfinished: await store.findUnfinishedMatches(tx, tournament.id),
    faults: await store.findFatalFaults(tx, tournament.id),
  });
  await store.moveTallies(tx, tournament.id, tallies, field.members);
  // Fewer matches to wait for may complete the rerun.
  if (field.replaced.size > 0 && rerun && tournament !== rerun) await store.requestRevision(tx, live.arenaId);

  const entries = await enterField(tx, contenders, field, (id) => {
    const tally = tallies.get(id);
    return tally?.matches ? summarise(tally) : undefined;
  });
  return { tournament, entries };
};

/** Adds up the part of a rerun that is complete, so that going live has little left to read. */
async function tallyAhead(
  tx: store.Tx,
  rerunId: string,
  ids: readonly number[],
  unbooked = Infinity,
): Promise<void> {
  const limit = Math.min(unbooked, (await store.oldestUnfinishedPairing(tx, rerunId)) ?? unbooked);
  const tallies = await store.loadTallies(tx, rerunId);
  // An old version has come back. Waiting for its matches is cheaper than taking the later ones out again.
  if (tallies.keys().some((id) => id >= limit)) return;
  await store.moveTallies(tx, rerunId, tallies, new Set(ids.filter((id) => id < limit)));
}

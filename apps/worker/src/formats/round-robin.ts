import { chooseField, summarise } from "@hilltop/ranking";
import * as store from "@hilltop/store";
import { enterField, type Revise } from "./entries.ts";

/** A solo game is ranked this way too: each version has one match, and no opponent. */
export const reviseRoundRobin: Revise = async (tx, { live, rerun }) => {
  const contenders = await store.findContenders(tx, live.arenaId);
  const ids = contenders.map(({ id }) => id);
  let [tournament, tallies] = [live, await store.loadTallies(tx, live.id)];
  const incumbents = new Set(tallies.keys());

  // A rerun needs everyone who was there at its start or is ranked now. Later arrivals go on as newcomers.
  const needed = ids.filter((id) => id <= (rerun?.lastVersionId ?? 0) || incumbents.has(id));
  if (rerun && !(await store.hasUnfinishedMatchAmong(tx, rerun.id, needed))) {
    await store.promoteRerun(tx, live, rerun);
    [tournament, tallies] = [rerun, await store.loadTallies(tx, rerun.id)];
  } else if (rerun) await tallyAhead(tx, rerun.id, ids);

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
async function tallyAhead(tx: store.Tx, rerunId: string, ids: readonly number[]): Promise<void> {
  const limit = (await store.oldestUnfinishedPairing(tx, rerunId)) ?? 0;
  await store.moveTallies(
    tx,
    rerunId,
    await store.loadTallies(tx, rerunId),
    new Set(ids.filter((id) => id < limit)),
  );
}

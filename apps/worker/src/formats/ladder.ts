import * as store from "@hilltop/store";
import { enterField, neededBy, type Revise } from "./entries.ts";

export const reviseLadder: Revise = async (tx, { live, rerun }, game) => {
  const contenders = await store.findContenders(tx, live.arenaId);
  let tournament = live;
  if (rerun) {
    const needed = neededBy(rerun, contenders, ({ status }) => status === "ranked");
    const { climbing } = await store.readLadder(tx, rerun, game, contenders);
    if (!needed.some((id) => climbing.has(id)) && (await store.hasRoundEnded(tx, rerun.id))) {
      await store.promoteRerun(tx, live, rerun);
      tournament = rerun;
    }
  }

  const step = await store.readLadder(tx, tournament, game, contenders);
  const entries = await enterField(tx, contenders, step, (id) => step.standings.get(id));
  await store.bookLadderRound(tx, tournament, contenders, step);

  if (rerun && tournament !== rerun) {
    // Only the live ladder replaces versions, so the rerun goes on with those that it has left.
    const left = contenders.filter(({ id }) => !step.replaced.has(id));
    const next = await store.readLadder(tx, rerun, game, left);
    await store.bookLadderRound(tx, rerun, left, next);
    if (step.replaced.size > 0) await store.requestRevision(tx, live.arenaId);
  }
  return { tournament, entries };
};

// Who takes part in an arena's tournaments. These rules hold in every format.
import { advance, advanceRerun, type Plan, type Standings } from "@hilltop/formats";
import { type Game, termsOf } from "@hilltop/games";
import * as store from "@hilltop/store";

type Contenders = readonly store.ContenderRow[];

export interface Step {
  scope: store.Scope;
  standings: Standings<store.StoredFault> & Pick<Plan, "gatherMs">;
  unfinished: readonly { versionIds: readonly number[]; blocked: boolean }[];
  /** Contenders that the live tournament can't take, because its seed is public. */
  shutOut: Contenders;
  isRerunning: boolean;
}

/** Takes a step of the rerun, if there is one, and of the tournament that is live after that. */
export async function stepTournaments(
  tx: store.Tx,
  { live, rerun }: store.CurrentTournaments,
  game: Game,
): Promise<Step> {
  let all = await dropOutdated(tx, await store.findContenders(tx, live.arenaId));
  if (rerun) {
    const ledger = store.ledgerOf({ tx, tournament: rerun, game, contenders: all });
    const { lastVersionId } = rerun;
    // Later arrivals don't hold it back until they are ranked.
    const needed = all.flatMap(({ id, status }) => (id <= lastVersionId || status === "ranked" ? id : []));
    if (await advanceRerun(termsOf(game, rerun.play).format, ledger, new Set(needed))) {
      await store.promoteRerun(tx, live, rerun);
      [live, rerun] = [{ ...rerun, phase: "live" }, undefined];
    }
  }

  for (;;) {
    const isIn = ({ id }: store.ContenderRow): boolean => id <= (live.sealedAtVersion ?? Infinity);
    const scope = { tx, tournament: live, game, contenders: all.filter(isIn) };
    await store.countOldFaults(scope);
    const ledger = store.ledgerOf(scope);
    const standings = await advance(termsOf(game, live.play).format, ledger);
    const broken = await rejectBrokenSuccessors(scope, standings);
    all = all.filter(({ id }) => !broken.includes(id));
    if (broken.length > 0) continue;
    const { unfinished } = await ledger.read();
    return { scope, standings, unfinished, shutOut: all.filter((each) => !isIn(each)), isRerunning: !!rerun };
  }
}

/** A bot has at most its ranked version and its newest in play, so that its owner can't keep a crowd of opponents. */
async function dropOutdated(tx: store.Tx, contenders: Contenders): Promise<Contenders> {
  const newest = new Set(new Map(contenders.map(({ botId, id }) => [botId, id])).values());
  const { kept = [], outdated = [] } = Object.groupBy(contenders, ({ id, status }) =>
    newest.has(id) || status === "ranked" ? "kept" : "outdated",
  );
  for (const { id } of outdated) await store.setVersionStatus(tx, id, "replaced");
  await store.unbookVersions(
    tx,
    outdated.map(({ id }) => id),
  );
  return kept;
}

/**
 * A trial keeps a broken version from replacing a ranked one. In a game without trials, its matches do: a version that
 * had a fault in all of its games is rejected. Returns those versions.
 */
async function rejectBrokenSuccessors(
  scope: store.Scope,
  { replaced, figures }: Step["standings"],
): Promise<number[]> {
  const { tx, tournament, game, contenders } = scope;
  if (!termsOf(game, tournament.play).format.traits.hasOpponents || game.houseBots.some(({ trial }) => trial))
    return [];
  const losingPlace = new Set(contenders.flatMap(({ id, botId }) => (replaced.has(id) ? botId : [])));
  const broken = contenders.flatMap(({ id, botId }) => {
    const own = figures.get(id);
    return losingPlace.has(botId) && own && own.faults === own.games ? id : [];
  });
  for (const [id, problem] of await store.firstFaults(scope, broken))
    await store.setVersionStatus(tx, id, "rejected", problem);
  await store.unbookVersions(tx, broken);
  return broken;
}

import { isDeepStrictEqual } from "node:util";
import type { Standing } from "@hilltop/contract";
import { chooseField, summarise } from "@hilltop/ranking";
import * as store from "@hilltop/store";

export interface Entry {
  role: string;
  standing: Omit<Standing, "rank" | "previousRank">;
}

/** Updates a round robin's tallies and its versions' statuses. Returns the tournament that is now live. */
export async function reviseRoundRobin(
  tx: store.Tx,
  live: store.TournamentRow,
  rerun: store.TournamentRow | undefined,
): Promise<{ tournament: store.TournamentRow; entries: Entry[] }> {
  const contenders = await store.findContenders(tx, live.arenaId);
  const ids = contenders.map(({ id }) => id);
  let [tournament, tallies] = [live, await store.loadTallies(tx, live.id)];
  const incumbents = new Set(tallies.keys());

  // A rerun needs everyone who was there at its start or is ranked now. Later arrivals go on as newcomers.
  const needed = ids.filter((id) => id <= (rerun?.lastVersionId ?? 0) || incumbents.has(id));
  if (rerun && !(await store.hasUnfinishedMatchAmong(tx, rerun.id, needed))) {
    await store.promoteRerun(tx, live, rerun);
    [tournament, tallies] = [rerun, new Map()];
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
  await store.unscheduleVersions(tx, [...field.replaced]);
  // Fewer matches to wait for may complete the rerun.
  if (field.replaced.size > 0 && rerun && tournament !== rerun) await store.requestRevision(tx, live.arenaId);

  const entries: Entry[] = [];
  for (const contender of contenders) {
    const { id, role, botId, name, author, language, version } = contender;
    const tally = tallies.get(id);
    const problem = field.disqualified.get(id)?.problem ?? null;
    let status: store.VersionStatus = "playing";
    if (field.replaced.has(id)) status = "replaced";
    else if (problem) status = "disqualified";
    else if (tally && tally.matches > 0) {
      status = "ranked";
      entries.push({ role, standing: { botId, name, author, language, version, ...summarise(tally) } });
    }
    if (status !== contender.status || !isDeepStrictEqual(problem, contender.problem)) {
      await store.setVersionStatus(tx, id, status, problem);
    }
  }
  return { tournament, entries };
}

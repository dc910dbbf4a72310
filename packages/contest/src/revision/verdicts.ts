import { isDeepStrictEqual } from "node:util";
import type { Provisional } from "@hilltop/contract";
import { boardOrderOf } from "@hilltop/games";
import { rank } from "@hilltop/ranking";
import type { Step } from "./field.ts";
import type { Competitor, Records, Verdict } from "./records.ts";

const MOST_NAMED = 3;

/** What the step changes for the competitors: their statuses, their faults, and where those stand that are still playing. */
export async function verdictsOf<Own extends Competitor>(
  records: Records<Own>,
  step: Step<Own>,
): Promise<Verdict[]> {
  const { figures, progress, replaced, disqualified } = step.standings;
  const contenders = [...step.contenders, ...step.shutOut];
  const faultsOf = (id: number): number => (figures.get(id) ?? progress.get(id))?.faults ?? 0;
  const faulty = contenders.flatMap(({ id }) => (faultsOf(id) > 0 ? id : []));
  const firstFaults = await records.firstFaults(step.live.id, step.contenders, faulty);
  const statusOf = (id: number): Verdict["status"] => {
    if (replaced.has(id)) return "replaced";
    if (disqualified.has(id)) return "disqualified";
    return figures.has(id) ? "ranked" : "playing";
  };
  const provisionals = provisionalsOf(
    step,
    contenders.filter(({ id }) => statusOf(id) === "playing"),
  );

  return contenders.flatMap((old) => {
    const { id } = old;
    const problem = replaced.has(id) ? null : (disqualified.get(id)?.problem ?? firstFaults.get(id) ?? null);
    const faults = replaced.has(id) ? old.faults : faultsOf(id);
    const state = { id, status: statusOf(id), problem, faults, provisional: provisionals.get(id) ?? null };
    return isDeepStrictEqual(old, { ...old, ...state }) ? [] : state;
  });
}

function provisionalsOf(step: Step, playing: readonly Competitor[]): Map<number, Provisional> {
  const { contenders, standings, unfinished, shutOut } = step;
  if (playing.length === 0) return new Map();
  const ranks = provisionalRanks(step, playing);
  const names = new Map(contenders.map(({ id, name }) => [id, name]));
  const open = Map.groupBy(
    unfinished.flatMap((match) => [...new Set(match.versionIds)].map((id) => ({ id, ...match }))),
    ({ id }) => id,
  );
  return new Map(
    playing.map((version) => {
      const { id } = version;
      const {
        matchesDone = 0,
        matchesOwed = 0,
        score = null,
        waitingFor: reason,
      } = standings.progress.get(id) ?? {};
      const own = open.get(id) ?? [];
      const rivals = new Set(own.flatMap(({ versionIds }) => versionIds).filter((other) => other !== id));
      let waitingFor = describeRivals([...rivals].map((rival) => names.get(rival) ?? ""));
      if (shutOut.includes(version))
        waitingFor = step.live.bracket
          ? "Waiting for a new draw, once the arena has closed again."
          : "Waiting for a rerun on a new seed, since the present one has been shown.";
      else if (own.length > 0 && own.every(({ blocked }) => blocked))
        waitingFor = "Waiting for the host: a fault of the server's has blocked its matches.";
      else if (own.length === 0)
        waitingFor =
          reason ??
          (score === null ? "Waiting for an opponent." : "Waiting for an earlier entry to be built.");
      const matchesTotal = Math.max(matchesDone + own.length, matchesOwed);
      return [id, { matchesDone, matchesTotal, score, rank: ranks.get(id) ?? null, waitingFor }];
    }),
  );
}

/** The ranks that there would be if each of these versions took its bot's place with its score so far. */
function provisionalRanks(
  { game, live, contenders, standings }: Step,
  playing: readonly Competitor[],
): Map<number, number> {
  const isPlaying = new Set(playing);
  const scored = contenders.flatMap((version) => {
    const own = isPlaying.has(version)
      ? standings.progress.get(version.id)
      : standings.figures.get(version.id);
    if (!own || own.score === null || version.isReference) return [];
    const { id, botId, name, role } = version;
    return { id, botId, name, role, score: own.score, tiebreak: own.tiebreak, forfeits: own.forfeits };
  });
  const newest = [...new Map(scored.map((each) => [each.botId, each])).values()];
  const boards = [...Map.groupBy(newest, ({ role }) => role)].map(([role, items]) =>
    rank(items, boardOrderOf(game, role, live.play)),
  );
  return new Map(boards.flat().map(({ id, rank }) => [id, rank]));
}

function describeRivals(names: readonly string[]): string | null {
  if (names.length === 0) return null;
  const more = names.length > MOST_NAMED ? [`${names.length - MOST_NAMED} more`] : [];
  return `Waiting for its matches against ${new Intl.ListFormat("en-GB").format([...names.slice(0, MOST_NAMED), ...more])}.`;
}

import { isDeepStrictEqual } from "node:util";
import type { Standing } from "@hilltop/contract";
import type { Game } from "@hilltop/games";
import type { Field } from "@hilltop/ranking";
import * as store from "@hilltop/store";

export interface Entry {
  role: string;
  standing: Omit<Standing, "rank" | "previousRank">;
}

/** Brings a format's own state and its versions' statuses up to date. `tournament` is the one now live. */
export type Revise = (
  tx: store.Tx,
  current: store.CurrentTournaments,
  game: Game,
) => Promise<{ tournament: store.TournamentRow; entries: Entry[] }>;

/** A rerun needs everyone who was there at its start or is in the field now. Later arrivals go on as newcomers. */
export function neededBy(
  rerun: store.TournamentRow,
  contenders: readonly store.ContenderRow[],
  isInField: (contender: store.ContenderRow) => boolean,
): number[] {
  return contenders.filter((each) => each.id <= rerun.lastVersionId || isInField(each)).map(({ id }) => id);
}

type Figures = Pick<Standing, "score" | "ci95" | "total" | "games" | "tiebreak">;

/** Stores each contender's status. Those that `figuresOf` knows are ranked, and are returned. */
export async function enterField(
  tx: store.Tx,
  contenders: readonly store.ContenderRow[],
  field: Field<store.StoredFault>,
  figuresOf: (versionId: number) => Figures | undefined,
): Promise<Entry[]> {
  await store.unscheduleVersions(tx, [...field.replaced]);
  const entries: Entry[] = [];
  for (const contender of contenders) {
    const { id, role, botId, name, author, language, version } = contender;
    const figures = figuresOf(id);
    const problem = field.disqualified.get(id)?.problem ?? null;
    let status: store.VersionStatus = "playing";
    if (field.replaced.has(id)) status = "replaced";
    else if (problem) status = "disqualified";
    else if (figures) {
      status = "ranked";
      entries.push({ role, standing: { botId, name, author, language, version, ...figures } });
    }
    if (status !== contender.status || !isDeepStrictEqual(problem, contender.problem)) {
      await store.setVersionStatus(tx, id, status, problem);
    }
  }
  return entries;
}

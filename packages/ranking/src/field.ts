/** A version that has been built and admitted, and isn't replaced, withdrawn or banned. Ids rise with time. */
export interface Contender {
  id: number;
  botId: string;
  ownerId: string;
  name: string;
  role: string;
  /** Whether it is one of the host's reference bots. */
  isReference?: boolean;
  /** Whether its matches are known to take long. */
  isSlow?: boolean;
  /** Its rank in the contest that it has qualified from, which seeds it in a bracket. */
  earlierRank?: number | null;
}

export interface UnfinishedMatch {
  versionIds: readonly number[];
  blocked: boolean;
}

export interface FatalFault {
  versionId: number;
  /** Everyone in the match, the faulty version included. */
  versionIds: readonly number[];
}

export interface TournamentState<Fault extends FatalFault> {
  contenders: readonly Contender[];
  /** The members of the last revision. They have all played each other. */
  incumbents: ReadonlySet<number>;
  /** The other versions that have finished a match, each with the newest version id at its first result. */
  played: ReadonlyMap<number, number>;
  /** Versions that may yet become contenders. */
  building: readonly number[];
  unfinished: readonly UnfinishedMatch[];
  faults: readonly Fault[];
}

export interface Field<Fault> {
  /** The versions whose matches against each other count. */
  members: Set<number>;
  /** The disqualified versions, each with the first of its faults that counts. */
  disqualified: Map<number, Fault>;
  replaced: Set<number>;
}

/** Decides who is in the next revision. */
export function chooseField<Fault extends FatalFault>(state: TournamentState<Fault>): Field<Fault> {
  const replaced = new Set<number>();
  // Replacing a version forgives the faults against it, which may in turn let a newer version in.
  for (;;) {
    const contenders = state.contenders.filter(({ id }) => !replaced.has(id));
    const { members, disqualified } = admit({ ...state, contenders });
    const newestMember = new Map<string, number>();
    for (const { id, botId } of contenders) {
      if (members.has(id)) newestMember.set(botId, Math.max(id, newestMember.get(botId) ?? 0));
    }
    const outdated = contenders.filter(({ id, botId }) => id < (newestMember.get(botId) ?? 0));
    if (outdated.length === 0) return { members, disqualified, replaced };
    for (const { id } of outdated) replaced.add(id);
  }
}

function admit<Fault extends FatalFault>(state: TournamentState<Fault>): Omit<Field<Fault>, "replaced"> {
  const ids = new Set(state.contenders.map(({ id }) => id));
  const counts = ({ versionIds }: { versionIds: readonly number[] }): boolean =>
    versionIds.every((id) => ids.has(id));

  const disqualified = new Map<number, Fault>();
  for (const fault of state.faults.filter(counts)) {
    if (!disqualified.has(fault.versionId)) disqualified.set(fault.versionId, fault);
  }

  const owed = new Map<number, UnfinishedMatch[]>([...ids].map((id) => [id, []]));
  for (const match of state.unfinished.filter(counts)) {
    for (const id of match.versionIds) owed.get(id)?.push(match);
  }

  const eligible = [...ids].filter((id) => !disqualified.has(id)).sort((a, b) => a - b);
  const members = new Set(eligible.filter((id) => state.incumbents.has(id)));
  const oldest = new Map(
    state.contenders.toSorted((a, b) => b.id - a.id).map(({ id, botId }) => [botId, id]),
  );
  const slow = new Set(state.contenders.flatMap(({ id, isSlow }) => (isSlow ? id : [])));
  const firstVersions = new Set(oldest.values());
  for (const id of eligible) {
    const newestAtFirstResult = state.played.get(id);
    if (newestAtFirstResult === undefined) continue;
    // A newcomer waits for members, so that the revision is complete, and for those who came before it.
    // Replacing a version is for good, so that also waits for all who had come when its play began.
    // Nobody waits for later arrivals, or for outsiders that are blocked or slow: that could take for ever.
    const replaces = !firstVersions.has(id);
    const horizon = replaces ? newestAtFirstResult : id;
    const holdsItBack = ({ versionIds, blocked }: UnfinishedMatch): boolean =>
      versionIds.some(
        (other) => other !== id && (members.has(other) || (other <= horizon && !blocked && !slow.has(other))),
      );
    if (replaces && state.building.some((other) => other <= horizon)) continue;
    if (!owed.get(id)?.some(holdsItBack)) members.add(id);
  }
  return { members, disqualified };
}

// How a new arena starts with the best bots of others, for heats, divisions and finals.
import {
  type ArenaPatch,
  nameKeyOf,
  type Origin,
  Refusal,
  type Settings,
  type Standing,
} from "@hilltop/contract";
import { setMembers, teamFinder } from "./people.ts";
import { askForRevision, isFrozen } from "./phases.ts";
import { BY_SECRECY, requireAsHidden } from "./settings.ts";
import type { ContestState, Decision, Means } from "./state.ts";

/** An earlier arena, whole, with the rows of all its latest boards. */
export interface Source extends Omit<Origin, "arena"> {
  state: ContestState;
  ranked: Pick<Standing, "botId" | "version" | "rank">[];
  /** The entrants who have made its bots. In an open arena they need not be members. */
  makers: { userId: string; name: string }[];
}

/** Lays a host's settings over those of the first source. The times, the seed and the final run are the new arena's own. */
export function settingsAfter(
  sources: readonly Source[],
  given: ArenaPatch["settings"] = {},
): Partial<Settings> {
  const arenas = sources.map(({ state }) => state.arena);
  const { play, maxBotsPerUser, languages, runtime, sourceMb } = arenas[0] as (typeof arenas)[number];
  const { seed: _, ...terms } = play;
  return {
    ...{ ...terms, maxBotsPerUser, languages, runtime, sourceMb, accepts: "versions" },
    visibility: BY_SECRECY.findLast((each) => arenas.some(({ visibility }) => visibility === each)),
    publicSources: arenas.every(({ publicSources }) => publicSources),
    publicNames: arenas.every(({ publicNames }) => publicNames),
    ...(given.format !== undefined && { ranking: null }),
    ...given,
    options: { ...play.options, ...given.options },
  };
}

export function carryOver(state: Decision, { sources }: { sources: readonly Source[] }, means: Means): void {
  const hidden = sources.find((source) => isFrozen(source.state.arena))?.state.arena;
  if (hidden)
    throw new Refusal(409, `from: The results of ${hidden.title} are hidden. Reveal them first.`, "from");
  requireAsHidden(
    state.arena,
    sources.map((source) => source.state.arena),
  );
  setMembers(state, { changes: membersOf(sources) }, means);

  const teamNamed = teamFinder(state, means);
  const taken = new Set<string>();
  for (const { bot, row, team } of sources.flatMap(qualifiersOf).sort((a, b) => a.row.rank - b.row.rank)) {
    const teamId = team ? teamNamed(team).id : null;
    // A bot that has qualified in two heats comes once.
    const key = `${teamId ?? bot.ownerId} ${bot.role} ${nameKeyOf(bot.name)}`;
    if (sources.length > 1 && taken.has(key)) continue;
    taken.add(key);
    const id = means.drawId();
    state.bots.push({ ...bot, id, teamId, madeInTeamId: bot.madeInTeamId && teamId, earlierRank: row.rank });
    state.tasks.push({ kind: "copy-version", botId: id, from: { botId: bot.id, version: row.version } });
  }
  if (state.bots.length === 0) throw new Refusal(409, "from: No bot has such a rank there.", "from");
  // Otherwise a private final would lock its own finalists out.
  const outsiders = new Set(state.bots.map(({ ownerId }) => ownerId)).difference(
    new Set(state.members.map(({ userId }) => userId)),
  );
  setMembers(
    state,
    { changes: sources.flatMap(({ makers }) => makers.filter(({ userId }) => outsiders.delete(userId))) },
    means,
  );
  askForRevision(state);
}

/** Bots that share the last rank all qualify. One that has left, or has been erased, does not. */
function qualifiersOf({ state, ranked, top = Infinity, skip = 0 }: Source) {
  const bots = new Map(state.bots.map((bot) => [bot.id, bot]));
  return ranked.flatMap((row) => {
    const bot = bots.get(row.botId);
    if (
      !bot ||
      row.rank <= skip ||
      row.rank > top ||
      bot.withdrawnAt ||
      bot.isErased ||
      bot.banReason !== null
    )
      return [];
    return { bot, row, team: state.teams.find(({ id }) => id === bot.teamId)?.name };
  });
}

/** Members keep their teams, but no extension. Nobody may come to read a source that they couldn't read before. */
function membersOf(sources: readonly Source[]) {
  const all = sources.flatMap(({ state: { members, teams } }) =>
    members.map(({ teamId, closesAt: _, ...member }) => ({
      ...member,
      isFromList: false,
      team: teams.find(({ id }) => id === teamId)?.name ?? null,
      mates:
        teamId &&
        `${members.flatMap((each) => (each.teamId === teamId && each.access ? each.userId : [])).sort()}`,
    })),
  );
  const clashes = [
    ...Map.groupBy(all, ({ userId }) => userId).values(),
    ...Map.groupBy(
      all.filter(({ team }) => team),
      ({ team }) => nameKeyOf(team as string),
    ).values(),
  ];
  const [clash] =
    clashes.find((places) => new Set(places.map(({ team, mates }) => `${team} ${mates}`)).size > 1) ?? [];
  if (clash)
    throw new Refusal(
      409,
      `from: The team of ${clash.name} differs between these arenas. Make them agree, or rename one.`,
      "from",
    );
  return [...Map.groupBy(all, ({ userId }) => userId).values()].map((places) => {
    const { mates: _, access, ...member } = places[0] as (typeof places)[number];
    const isEverywhere = places.length === sources.length && places.every((each) => each.access === access);
    if (places.every((each) => !each.access)) return { ...member, keepsAccess: true };
    return { ...member, access: isEverywhere ? access : ("entrant" as const) };
  });
}

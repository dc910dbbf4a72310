// Why a bot loses: its hardest opponents, what has changed since its previous version, and its worst games.
import type { Report } from "@hilltop/contract";
import { termsOf } from "@hilltop/games";
import { mean } from "@hilltop/ranking";
import * as store from "@hilltop/store";
import type { Viewer } from "../access.ts";
import { type Context, outlineFor } from "../context.ts";
import { tournamentAsSeen } from "./arenas.ts";
import { arenaAsSeen, hiddenAfter } from "./freeze.ts";

const WORST_GAMES = 5;
/** How far back the previous version is looked for. */
const EARLIER_VERSIONS = 10;

/** The boards that this viewer sees, as the basis of what counts. */
export async function basisFor(context: Context, viewer: Viewer): Promise<store.Basis> {
  const [{ id: arenaId, revision }, { id: tournamentId, play }] = [
    arenaAsSeen(viewer),
    await tournamentAsSeen(context.db, viewer),
  ];
  const { keepsDeparted = false } = termsOf(await outlineFor(context, viewer.arena), play).format.traits;
  return { arenaId, revision, tournamentId, keepsDeparted, until: hiddenAfter(viewer) };
}

export async function makeReport(
  context: Context,
  viewer: Viewer,
  { id, role, version, versionId }: store.BotRow,
): Promise<Report> {
  const { db } = context;
  const basis = await basisFor(context, viewer);
  const sign =
    (await outlineFor(context, viewer.arena)).roles.find((each) => each.id === role)?.better === "lower"
      ? -1
      : 1;
  const all = await store.findPlayedMatches(db, basis, versionId);
  // A version that isn't on the board has no match that counts, and still wants to know how it did.
  const matches = all.some(({ counts }) => counts) ? all.filter(({ counts }) => counts) : all;

  const older = (await store.versionsOf(db, id))
    .filter((each) => each.number < version)
    .sort((a, b) => b.number - a.number);
  let [previousVersion, earlier]: [number | null, store.PlayedMatch[]] = [null, []];
  for (const each of older.slice(0, EARLIER_VERSIONS)) {
    earlier = await store.findPlayedMatches(db, basis, each.versionId);
    if (earlier.length === 0) continue;
    previousVersion = each.number;
    break;
  }

  const [now, before] = [meetingsOf(matches), meetingsOf(earlier)];
  const newest = new Map(
    [...now.values()].sort((a, b) => a.version - b.version).map((meeting) => [meeting.botId, meeting]),
  );
  const opponents = [...newest.values()].map((meeting) => ({
    ...meeting,
    previousScore: before.get(`${meeting.botId} ${meeting.version}`)?.score ?? null,
  }));

  const games = matches.flatMap(({ matchId, scores, ranks, faultyGames, replays, opponents }) =>
    replays
      .map((number) => ({
        ...{ matchId, number, score: scores[number - 1] as number, rank: ranks[number - 1] as number },
        hasFault: faultyGames.includes(number),
        opponents: opponents.map(({ name }) => name),
      }))
      .sort((a, b) => badness(a, b, sign))
      // Games against one opponent are often alike, so each gives only its worst, unless it is the only match.
      .slice(0, matches.length > 1 ? 1 : WORST_GAMES),
  );
  return {
    ...{ version, previousVersion },
    opponents: opponents.sort((a, b) => sign * (a.score - b.score) || a.name.localeCompare(b.name, "en")),
    worstGames: games.sort((a, b) => badness(a, b, sign)).slice(0, WORST_GAMES),
  };
}

type Game = Report["worstGames"][number];

const badness = (a: Game, b: Game, sign: number): number =>
  Number(b.hasFault) - Number(a.hasFault) ||
  b.rank - a.rank ||
  sign * (a.score - b.score) ||
  a.number - b.number;

/** By the opponent's id and version. */
function meetingsOf(matches: readonly store.PlayedMatch[]) {
  const all = matches.flatMap((match) => match.opponents.map((opponent) => ({ opponent, match })));
  return new Map(
    [...Map.groupBy(all, ({ opponent }) => `${opponent.botId} ${opponent.version}`)].map(([key, own]) => {
      const { opponent, match } = own.at(-1) as (typeof own)[number];
      return [key, { ...opponent, matchId: match.matchId, score: mean(own.map((each) => each.match.mean)) }];
    }),
  );
}

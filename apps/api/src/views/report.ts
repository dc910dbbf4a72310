// Why a bot loses: its hardest opponents, what has changed since its previous version, and its worst games.
import type { Report } from "@hilltop/contract";
import { counterOf } from "@hilltop/formats";
import { mean } from "@hilltop/ranking";
import * as store from "@hilltop/store";
import { arenaAsSeen, hiddenAfter, type Viewer } from "../access.ts";
import { type Context, outlineFor } from "../context.ts";

const WORST_GAMES = 5;
/** How far back the previous version is looked for. */
const EARLIER_VERSIONS = 10;

/** The tournament behind the boards that this viewer sees, and which of its matches count for whom. */
export async function basisFor(db: store.Db, viewer: Viewer) {
  const arena = arenaAsSeen(viewer);
  // While rounds are held back, the board is from before them, and all that have been revealed will count.
  const live = arena.heldAt && hiddenAfter(viewer) && (await store.findLiveTournament(db, arena.id));
  if (live?.bracket) return { tournamentId: live.id, counts: () => true };
  const { tournamentId } = await store.describeRevision(db, arena, arena.revision);
  return { tournamentId, counts: counterOf(await store.loadCounted(db, arena.id, arena.revision)) };
}

export async function makeReport(
  context: Context,
  viewer: Viewer,
  { id, role, version, versionId }: store.BotRow,
): Promise<Report> {
  const { db } = context;
  const { tournamentId, counts } = await basisFor(db, viewer);
  const matchesOf = (id: number) => store.findPlayedMatches(db, tournamentId, id, hiddenAfter(viewer));
  const sign =
    outlineFor(context, viewer.arena).roles.find((each) => each.id === role)?.better === "lower" ? -1 : 1;
  const all = await matchesOf(versionId);
  const counted = all.filter((match) => counts(versionId, match));
  // A version that isn't on the board has no match that counts, and still wants to know how it did.
  const matches = counted.length > 0 ? counted : all;

  const older = (await store.versionsOf(db, id))
    .filter((each) => each.number < version)
    .sort((a, b) => b.number - a.number);
  let [previousVersion, earlier]: [number | null, store.PlayedMatch[]] = [null, []];
  for (const each of older.slice(0, EARLIER_VERSIONS)) {
    earlier = await matchesOf(each.versionId);
    if (earlier.length === 0) continue;
    previousVersion = each.number;
    break;
  }

  const before = meetingsOf(earlier);
  const opponents = [...meetingsOf(matches)].map(([botId, met]) => {
    const { name, matchId } = met.at(-1) as (typeof met)[number];
    const alike = before.get(botId)?.filter(({ version }) => met.some((each) => each.version === version));
    const leads = met.flatMap(({ leads }) => leads);
    const outranked =
      met.every((each) => each.role === role && each.isCrowd) && leads.length > 0 ? mean(leads) : null;
    return {
      botId,
      name,
      matchId,
      outranked,
      score: meanOf(met),
      previousScore: alike?.length ? meanOf(alike) : null,
    };
  });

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
    opponents: opponents.sort(
      (a, b) =>
        (a.outranked ?? 0) - (b.outranked ?? 0) ||
        sign * (a.score - b.score) ||
        a.name.localeCompare(b.name, "en"),
    ),
    worstGames: games.sort((a, b) => badness(a, b, sign)).slice(0, WORST_GAMES),
  };
}

type Game = Report["worstGames"][number];

const badness = (a: Game, b: Game, sign: number): number =>
  Number(b.hasFault) - Number(a.hasFault) ||
  b.rank - a.rank ||
  sign * (a.score - b.score) ||
  a.number - b.number;

const meanOf = (meetings: readonly { score: number }[]): number => mean(meetings.map(({ score }) => score));

/** By the opponent's id. */
function meetingsOf(matches: readonly store.PlayedMatch[]) {
  const all = matches.flatMap(({ opponents, matchId, mean: score, ranks }) =>
    opponents.map((each) => ({
      ...{ ...each, matchId, score, isCrowd: opponents.length > 1 },
      // By game: 1 if it was ahead of that opponent, and a half if level. A crowd's opponents all see the same score.
      leads: each.ranks.map((theirs, game) => (1 + Math.sign(theirs - (ranks[game] as number))) / 2),
    })),
  );
  return Map.groupBy(all, ({ botId }) => botId);
}

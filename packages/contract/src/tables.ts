// How a leaderboard is written, wherever it is shown: on the site, in a terminal and in Markdown.
import type { Ranking } from "./catalogue.ts";
import type { Leaderboard, ReferenceStanding, Standing } from "./leaderboards.ts";

export const formatScore = (value: number): string => value.toFixed(2).replace(/^-(?=0\.00$)/, "");

/** Escapes whatever a forum would take for markup, a link, a mention or an emoji code. */
export function escapeMarkdown(text: string): string {
  return text
    .replace(/[\\`*_[\]()|~#!$^{}@:]|(?<=\w)\.(?=\w)/g, "\\$&")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");
}

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

const ordinals = new Intl.PluralRules("en", { type: "ordinal" });
const SUFFIXES: Record<string, string> = { one: "st", two: "nd", few: "rd" };
const ordinal = (place: number): string => `${place}${SUFFIXES[ordinals.select(place)] ?? "th"}`;

const SCORES = {
  mean: { scoreName: "Score", showScore: formatScore },
  wins: { scoreName: "Wins", showScore: percent },
  beaten: { scoreName: "Beaten", showScore: formatScore },
  rating: { scoreName: "Rating", showScore: formatScore },
  place: { scoreName: "Place", showScore: ordinal },
};

export const scoreStyleOf = (ranking: Ranking) => SCORES[ranking];

type Row = Partial<Pick<Standing, "score" | "ci95" | "measured" | "mean" | "wins" | "forfeits" | "series">>;

/**
 * How to show a leaderboard's `score`, and the columns to show beside it. Those are the mean and the wins, but for the one
 * that ranks, and for wins that are the same for all, as they are in a game without places. Forfeits are shown
 * if there are any, since they put a bot below its score. A bracket has its series instead, and no intervals.
 */
export function columnsOf({ ranking, items }: { ranking: Ranking; items: readonly Row[] }) {
  const { scoreName, showScore } = SCORES[ranking];
  const [isBracket, isSwiss] = [
    ranking === "place",
    items.some(({ series }) => series?.points !== undefined),
  ];
  const column = (
    name: string,
    isShown: boolean,
    read: (row: Row) => number | undefined,
    write: (value: number) => string = String,
  ) =>
    isShown
      ? { name, show: (row: Row): string => (read(row) === undefined ? "" : write(read(row) as number)) }
      : [];
  const others = [
    column("Mean", ranking !== "mean" && !isBracket, (row) => row.mean, formatScore),
    column(
      "Wins",
      ranking !== "wins" && !isBracket && new Set(items.map(({ wins }) => wins)).size > 1,
      (row) => row.wins,
      percent,
    ),
    column(
      "Forfeits",
      items.some(({ forfeits }) => forfeits),
      (row) => row.forfeits || undefined,
    ),
    column("Series won", isBracket && !isSwiss, (row) => row.series?.won),
    column("Lost", isBracket && !isSwiss, (row) => row.series?.lost),
    column("Points", isSwiss, (row) => row.series?.points),
    column("Buchholz", isSwiss, (row) => row.series?.buchholz),
    column("Sonneborn–Berger", isSwiss, (row) => row.series?.sonnebornBerger),
  ].flat();
  /** With ± only where it reaches equally far each way, as far as that shows. Empty if none was measured. */
  const showInterval = ({ score = 0, ci95, measured }: Row): string => {
    if (!ci95 || measured === false) return "";
    const [below, above] = [showScore(score - ci95[0]), showScore(ci95[1] - score)];
    return below === above ? `± ${above}` : ci95.map(showScore).join(" to ");
  };
  return { scoreName, showScore, showInterval, hasIntervals: !isBracket, others };
}

type Listed = ReferenceStanding & { rank?: number };

export function makeMarkdown(
  board: Pick<Leaderboard, "items" | "ranking"> & Partial<Pick<Leaderboard, "references">>,
): string {
  const { scoreName, showScore, hasIntervals, others } = columnsOf(board);
  const hasTiebreaks = board.items.some(({ tiebreak }) => tiebreak !== null);
  const column = (name: string, show: (row: Listed) => string | number, isShown = true) =>
    isShown ? { name, show } : [];
  const columns = [
    column("Rank", ({ rank }) => rank ?? ""),
    column("Bot", ({ name, rank }) => `${escapeMarkdown(name)}${rank ? "" : " (reference)"}`),
    column("Author", ({ author }) => escapeMarkdown(author)),
    column("Language", ({ language }) => language),
    column(scoreName, ({ score }) => (score === undefined ? "" : showScore(score))),
    column(
      "95% interval",
      ({ ci95, measured }) => (measured === false ? "" : (ci95?.map(showScore).join(" to ") ?? "")),
      hasIntervals,
    ),
    column("Total", ({ total }) => (typeof total === "number" ? formatScore(total) : ""), hasIntervals),
    column("Games", ({ games }) => games),
    ...others,
    column(
      "Tie-break",
      ({ tiebreak }) => (typeof tiebreak === "number" ? formatScore(tiebreak) : ""),
      hasTiebreaks,
    ),
  ].flat();
  return [
    columns.map(({ name }) => name),
    columns.map(({ name }) => (["Bot", "Author", "Language"].includes(name) ? ":---" : "---:")),
    ...[...board.items, ...(board.references ?? [])].map((row) => columns.map(({ show }) => show(row))),
  ]
    .map((row) => `| ${row.join(" | ")} |\n`)
    .join("");
}

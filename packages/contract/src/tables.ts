import type { Ranking } from "./catalogue.ts";
import type { Leaderboard, Standing } from "./leaderboards.ts";

const twoPlaces = (value: number): string => value.toFixed(2);

/** Escapes whatever a forum would take for markup, a link, a mention or an emoji code. */
export function escapeMarkdown(text: string): string {
  return text
    .replace(/[\\`*_[\]()|~#!$^{}@:]|(?<=\w)\.(?=\w)/g, "\\$&")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");
}

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

const SCORE_NAMES = { mean: "Score", wins: "Wins", beaten: "Beaten", rating: "Rating" };

type Row = Pick<Standing, "mean" | "wins" | "forfeits">;

/**
 * How to show a leaderboard's `score`, and the columns to show beside it. Those are the mean and the wins, but for the one
 * that ranks, and for wins that are the same for all, as they are in a game without places. Forfeits are shown
 * if there are any, since they put a bot below its score.
 */
export function columnsOf({ ranking, items }: { ranking: Ranking; items: readonly Row[] }) {
  const columns = [
    {
      name: "Mean",
      show: ({ mean }: Row) => (mean === undefined ? "" : twoPlaces(mean)),
      isShown: ranking !== "mean",
    },
    {
      name: "Wins",
      show: ({ wins }: Row) => (wins === undefined ? "" : percent(wins)),
      isShown: ranking !== "wins" && new Set(items.map(({ wins }) => wins)).size > 1,
    },
    {
      name: "Forfeits",
      show: ({ forfeits }: Row) => `${forfeits || ""}`,
      isShown: items.some(({ forfeits }) => forfeits),
    },
  ];
  return {
    scoreName: SCORE_NAMES[ranking],
    showScore: ranking === "wins" ? percent : twoPlaces,
    others: columns.filter(({ isShown }) => isShown),
  };
}

export function makeMarkdown(board: Pick<Leaderboard, "items" | "ranking">): string {
  const { showScore, others } = columnsOf(board);
  const hasTiebreaks = board.items.some(({ tiebreak }) => tiebreak !== null);
  const cells = (item: Standing): (string | number)[] => [
    item.rank,
    escapeMarkdown(item.name),
    escapeMarkdown(item.author),
    item.language,
    showScore(item.score),
    item.measured === false ? "" : item.ci95.map(showScore).join(" to "),
    item.total ?? "",
    item.games,
    ...others.map(({ show }) => show(item)),
    ...(hasTiebreaks ? [twoPlaces(item.tiebreak ?? 0)] : []),
  ];
  return [
    [
      "Rank",
      "Bot",
      "Author",
      "Language",
      "Score",
      "95% interval",
      "Total",
      "Games",
      ...others.map(({ name }) => name),
      ...(hasTiebreaks ? ["Tie-break"] : []),
    ],
    ["---:", ":---", ":---", ":---", ...Array(4 + others.length + Number(hasTiebreaks)).fill("---:")],
    ...board.items.map(cells),
  ]
    .map((row) => `| ${row.join(" | ")} |\n`)
    .join("");
}

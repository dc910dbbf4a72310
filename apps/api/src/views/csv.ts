import type { Leaderboard } from "@hilltop/contract";
import { spreadsheetOf } from "@hilltop/contract/spreadsheet";

const COLUMNS = [
  "rank",
  "previousRank",
  "botId",
  "name",
  "author",
  "language",
  "version",
  "score",
  "ci95Low",
  "ci95High",
  "total",
  "games",
  "tiebreak",
  "faults",
  "measured",
  "mean",
  "wins",
];

export function makeCsv({ items, ranking }: Leaderboard): string {
  const rows = items.map(
    (item): Record<string, unknown> =>
      ranking === "place" ? item : { ...item, ci95Low: item.ci95[0], ci95High: item.ci95[1] },
  );
  return spreadsheetOf([COLUMNS, ...rows.map((row) => COLUMNS.map((column) => row[column]))]);
}

import type { Leaderboard } from "@hilltop/contract";
import { stringify } from "csv-stringify/sync";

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

/** A spreadsheet would run a cell that starts like this. An apostrophe before it keeps it text. */
const FORMULA = /^[=+\-@＝＋－＠]/;

export function makeCsv({ items }: Leaderboard): string {
  const rows = items.map((item) => ({ ...item, ci95Low: item.ci95[0], ci95High: item.ci95[1] }));
  return stringify(rows, {
    header: true,
    columns: COLUMNS,
    // Where spreadsheets split at semicolons, one would start a new cell.
    quoted_match: /;/,
    cast: { boolean: String, string: (text) => (FORMULA.test(text) ? `'${text}` : text) },
  });
}

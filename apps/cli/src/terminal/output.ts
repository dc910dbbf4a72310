import type { Problem, Ranking, ReferenceStanding } from "@hilltop/contract";
import { columnsOf } from "@hilltop/contract/tables";
import stringWidth from "string-width";
import { ProgressLine } from "./progress-line.ts";

export interface OutputOptions {
  json?: boolean;
}

/** Control characters, which a terminal would obey instead of showing. */
const CONTROLS = /(?![\n\t])[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Names, logs and messages come from bots and servers. The escapes are JSON's, so JSON keeps its value. */
export function printable(text: string): string {
  return text.replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export const inline = (text: string): string => printable(text).replace(/[\n\t]/g, " ");

/** Prints a command's result: `data` with `--json`, and otherwise the paragraphs that aren't empty. */
export function report({ json }: OutputOptions, data: unknown, paragraphs: readonly string[]): void {
  console.log(printable(json ? JSON.stringify(data, null, 2) : paragraphs.filter(Boolean).join("\n\n")));
}

export type ShowProgress = (text: string, fraction: number) => void;

/** The bar is for a person: where stderr isn't a terminal, nothing is written. */
export async function withProgress<Result>(
  work: (show: ShowProgress, print: (text: string) => void) => Promise<Result>,
): Promise<Result> {
  const line = new ProgressLine(process.stderr);
  try {
    return await work(
      (text, fraction) => process.stderr.isTTY && line.show(inline(text), fraction),
      (text) => {
        line.clear();
        console.log(inline(text));
      },
    );
  } finally {
    line.clear();
  }
}

/** The first row is the heading. Columns of numbers stand to the right. */
export function table(rows: readonly (readonly (string | number)[])[]): string {
  const cells = rows.map((row) => row.map((cell) => inline(String(cell))));
  const columns = (cells[0] ?? []).map((_, index) => {
    const texts = cells.map((row) => row[index] ?? "");
    return {
      width: Math.max(...texts.map((text) => stringWidth(text))),
      isNumeric: texts.slice(1).every((text) => /^([-+±]?[\d.]*%?( to )?){1,2}$/.test(text)),
    };
  });
  const line = (row: string[]): string[] =>
    columns.map(({ width, isNumeric }, index) => {
      const [text = "", padding] = [row[index], " ".repeat(width - stringWidth(row[index] ?? ""))];
      return isNumeric ? padding + text : text + padding;
    });
  return cells.map((row) => line(row).join("  ").trimEnd()).join("\n");
}

type Row = Pick<
  ReferenceStanding,
  "name" | "language" | "score" | "ci95" | "games" | "tiebreak" | "measured" | "mean" | "wins" | "series"
> & {
  rank?: number;
  author?: string;
};

export interface Board {
  role: string;
  better: string;
  ranking?: Ranking;
  items: Row[];
  references?: Row[];
}

export function describeBoard({ role, better, ranking = "mean", items, references = [] }: Board): string {
  if (items.length + references.length === 0) return `${role}: no bot is ranked.`;
  const all = [...items, ...references];
  const { scoreName, showScore, showInterval, hasIntervals, others } = columnsOf({ ranking, items });
  const hasAuthors = all.some(({ author }) => author !== undefined);
  const hasTiebreaks = all.some(({ tiebreak }) => typeof tiebreak === "number");
  const rows = all.map((row) => [
    row.rank ?? "",
    row.rank ? row.name : `${row.name} (reference)`,
    ...(hasAuthors ? [row.author ?? ""] : []),
    row.language,
    row.score === undefined ? "" : showScore(row.score),
    ...(hasIntervals ? [showInterval(row).replace("± ", "±")] : []),
    row.games,
    ...(hasTiebreaks ? [row.tiebreak?.toFixed(2) ?? ""] : []),
    ...others.map(({ show }) => show(row)),
  ]);
  const heading = [
    ...[
      "#",
      "Bot",
      ...(hasAuthors ? ["Author"] : []),
      "Language",
      scoreName,
      ...(hasIntervals ? ["95%"] : []),
      "Games",
    ],
    ...(hasTiebreaks ? ["Tie-break"] : []),
    ...others.map(({ name }) => name),
  ];
  return `${role} (${better} is better)\n${table([heading, ...rows])}`;
}

export function describeProblem({ kind, message, file, line }: Problem): string {
  const place = kind !== "build" && line !== undefined ? ` (${file ?? "line"}:${line})` : "";
  return inline(`${kind}: ${message}${place}`);
}

export const explainProblem = (problem: Problem): string =>
  [describeProblem(problem), (problem.output ?? problem.stack)?.trimEnd()].filter(Boolean).join("\n");

export const count = (number: number, one: string, many = `${one}s`): string =>
  `${number} ${number === 1 ? one : many}`;

/** Quotes a word for the shell, since the reader may paste the command that it is in. */
export const shellWord = (text: string): string =>
  /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

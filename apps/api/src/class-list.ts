// Reads a class list as spreadsheets and course systems save it.
import { LIMITS, Name, oneLine, Refusal, type RosterEntry } from "@hilltop/contract";
import { decodeSource } from "@hilltop/upload/text";
import { parse } from "csv-parse/sync";
import { z } from "zod";

export type Listed = Pick<RosterEntry, "row" | "name" | "studentId" | "email"> & {
  /** Undefined if the list has no such column. */
  team: string | null | undefined;
};

/** The headings of each column, without case, spaces and punctuation. Where several fit, the earlier pattern wins. */
const HEADINGS = {
  name: [/^(full|student|display)?name$/, /^student$/],
  first: [/^(first|given|fore)names?$/],
  last: [/^(last|family|sur)name$/],
  studentId: [
    /^(student|matriculation)(id|number|no|nr)$/,
    /^(sisuserid|idnumber|orgdefinedid)$/,
    /^(id|number)$/,
  ],
  email: [/^(student)?e?mail(address)?$/],
  team: [/^team(name)?$/, /^groups?(name)?$/],
};

const DELIMITERS = [",", ";", "\t", "|"];
const FIELDS = {
  name: Name,
  team: Name,
  studentId: oneLine(80),
  email: z.email({ pattern: z.regexes.unicodeEmail, error: "is not a mail address" }),
};
const FIELD_NAMES = {
  name: "The name",
  team: "The team",
  studentId: "The student number",
  email: "The mail address",
};

export function readClassList(bytes: Uint8Array): {
  people: Listed[];
  problems: { row: number; message: string }[];
} {
  if (Buffer.from(bytes.subarray(0, 4)).toString("latin1") === "PK\x03\x04")
    throw new Refusal(400, "This is a spreadsheet's own file. Save it as CSV first.");
  const { rows, columns, headings } = findTable(decodeSource(bytes));
  if (rows.length > LIMITS.rosterRows)
    throw new Refusal(413, `A class list may have ${LIMITS.rosterRows} people.`);

  const [people, problems]: [Listed[], { row: number; message: string }[]] = [[], []];
  const firstRows = new Map<string, number>();
  // "Owls" and "owls" are one team, which is spelled as it was first.
  const teams = new Map<string, string>();
  const teamOf = (typed: string): string => {
    const key = typed.normalize("NFKC").toLowerCase();
    if (!teams.has(key)) teams.set(key, typed);
    return teams.get(key) as string;
  };
  for (const { row, cells } of rows) {
    const cell = (column: keyof typeof HEADINGS): string => cells[columns[column]] ?? "";
    const given = {
      name: cell("name") || `${cell("first")} ${cell("last")}`.trim(),
      team: teamOf(cell("team")),
      studentId: cell("studentId"),
      email: cell("email"),
    };
    const messages = Object.entries(FIELDS).flatMap(([key, schema]) => {
      const field = key as keyof typeof FIELDS;
      const [issue] =
        given[field] || field === "name" ? (schema.safeParse(given[field]).error?.issues ?? []) : [];
      return issue
        ? `${FIELD_NAMES[field]} ${given[field] && `"${given[field].slice(0, 100)}" `}${issue.message}.`
        : [];
    });
    if (cells.slice(headings).some(Boolean))
      messages.push("It has more cells than there are headings. Put a name with a comma in quotes.");
    if (/^\d[.,]\d+E\+\d+$/i.test(given.studentId))
      messages.push(
        `A spreadsheet has rounded the student number to ${given.studentId}. Format that column as text.`,
      );
    const identifiers = (["studentId", "email"] as const).filter((field) => given[field]);
    for (const field of identifiers.length > 0 ? identifiers : (["name"] as const)) {
      const key = `${field} ${given[field].toLowerCase()}`;
      if (firstRows.has(key) && given[field])
        messages.push(`${FIELD_NAMES[field]} "${given[field]}" is in row ${firstRows.get(key)} too.`);
      else firstRows.set(key, row);
    }
    if (messages.length > 0) problems.push({ row, message: messages.join(" ") });
    else
      people.push({
        row,
        name: given.name,
        studentId: given.studentId || null,
        email: given.email || null,
        team: columns.team < 0 ? undefined : given.team || null,
      });
  }
  return { people, problems };
}

/** The rows under the first that has a heading for names. The delimiter is the one that gives it the most known headings. */
function findTable(text: string) {
  const tables = DELIMITERS.flatMap((delimiter) => {
    const rows = rowsOf(text, delimiter);
    const at = rows.slice(0, 20).findIndex(({ cells }) => {
      const { name, first, last } = columnsIn(cells);
      return Math.max(name, first, last) >= 0;
    });
    const heading = rows[at]?.cells;
    if (!heading) return [];
    const isFilled = ({ cells }: (typeof rows)[number]) => cells.some(Boolean) && `${cells}` !== `${heading}`;
    return {
      rows: rows.slice(at + 1).filter(isFilled),
      columns: columnsIn(heading),
      headings: heading.length,
    };
  });
  const known = ({ columns }: (typeof tables)[number]): number =>
    Object.values(columns).filter((index) => index >= 0).length;
  const [best] = tables.sort((a, b) => known(b) - known(a));
  if (!best)
    throw new Refusal(
      400,
      'The list needs a row of headings with "Name", or "First name" and "Last name". It may also have "Student ID", "Email" and "Team".',
    );
  if (best.rows.length === 0) throw new Refusal(400, "The list has headings, but nobody under them.");
  return best;
}

function rowsOf(text: string, delimiter: string): { row: number; cells: string[] }[] {
  try {
    const records: string[][] = parse(text, {
      delimiter,
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
    });
    // Spreadsheets keep a number's leading zeros by writing ="007" or '007.
    const plain = (cell: string) =>
      cell
        .replace(/\s+/g, " ")
        .trim()
        .replace(/^(?:="(.*)"|'(\d+))$/, "$1$2")
        .normalize();
    return records.map((cells, index) => ({ row: index + 1, cells: cells.map(plain) }));
  } catch (error) {
    if (text.split("\n", 1)[0]?.includes(delimiter))
      throw new Refusal(400, `The list is not valid CSV. ${(error as Error).message}`);
    return [];
  }
}

function columnsIn(cells: readonly string[]): Record<keyof typeof HEADINGS, number> {
  const keys = cells.map((cell) => cell.toLowerCase().replace(/[^a-z]/g, ""));
  const indexOf = (patterns: RegExp[]) =>
    patterns.map((pattern) => keys.findIndex((key) => pattern.test(key))).find((index) => index >= 0) ?? -1;
  return Object.fromEntries(
    Object.entries(HEADINGS).map(([column, patterns]) => [column, indexOf(patterns)]),
  ) as ReturnType<typeof columnsIn>;
}

import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { readClassList } from "./class-list.ts";

const CLEAN =
  "Name,Student ID,Email,Team\nZoë Öst,007,zoe@example.org,Owls\nRené Müller,008,rene@example.org,Larks\n";
const PEOPLE = [
  { name: "Zoë Öst", studentId: "007", email: "zoe@example.org", team: "Owls" },
  { name: "René Müller", studentId: "008", email: "rene@example.org", team: "Larks" },
];

test.each([
  ["a byte order mark and CRLF", Buffer.from(`\ufeff${CLEAN.replaceAll("\n", "\r\n")}`)],
  ["Windows-1252 with semicolons", iconv.encode(CLEAN.replaceAll(",", ";"), "windows-1252")],
  ["UTF-16 with tabs", Buffer.from(`\ufeff${CLEAN.replaceAll(",", "\t")}`, "utf16le")],
  ["a line that names the separator", Buffer.from(`sep=;\n${CLEAN.replaceAll(",", ";")}`)],
  ["a title and empty rows", Buffer.from(`Algorithms 2,,,\n,,,\n${CLEAN},,,\n\n`)],
  ["spaces and quotes", Buffer.from(CLEAN.replace(/[^,\n]+/g, ' "$& "'))],
  ["guarded zeros", Buffer.from(CLEAN.replace("007", '="007"').replace("008", "'008"))],
  ["decomposed accents", Buffer.from(CLEAN.normalize("NFD"))],
  [
    "Moodle's headings",
    Buffer.from(
      "First name,Last name,ID number,Email address,Groups\nZoë,Öst,007,zoe@example.org,Owls\nRené,Müller,008,rene@example.org,Larks",
    ),
  ],
])("a list with %s reads like a clean one", (_how, bytes) => {
  expect(readClassList(bytes)).toMatchObject({ people: PEOPLE, problems: [] });
});

test("a team is one team in any letter case", () => {
  const { people } = readClassList(Buffer.from(CLEAN.replace("Larks", "OWLS")));
  expect(people.map(({ team }) => team)).toEqual(["Owls", "Owls"]);
});

test("each bad row has a message of its own", () => {
  const rows = [",009,,", "Kim,010,kim at example,", "Lee,007,,", "Doe, Jo,011,,Owls", "Max,1.23E+11,,"];
  expect(readClassList(Buffer.from(CLEAN + rows.join("\n"))).problems).toEqual([
    { row: 4, message: "The name must not be blank." },
    { row: 5, message: 'The mail address "kim at example" is not a mail address.' },
    { row: 6, message: 'The student number "007" is in row 2 too.' },
    { row: 7, message: expect.stringContaining("Put a name with a comma in quotes.") },
    { row: 8, message: expect.stringContaining("A spreadsheet has rounded the student number") },
  ]);
});

test.each([
  ["PK\x03\x04", "Save it as CSV first"],
  ["Zoë,007\n", "needs a row of headings"],
  ["Name,Team\n", "nobody under them"],
  ['Name,Team\n"Zoë,Owls\n', "not valid CSV"],
  [`Name\n${"x\n".repeat(2001)}`, "may have 2000 people"],
])("a file that is no class list is refused with the cause: %#", (text, message) => {
  expect(() => readClassList(Buffer.from(text))).toThrow(message);
});

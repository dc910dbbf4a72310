import type { Roster, RosterField } from "@hilltop/contract";
import { forExcel } from "@hilltop/contract/spreadsheet";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { request } from "../api.ts";
import { useArena } from "../arena/layout.tsx";
import { count } from "../format.ts";
import { Card, Table } from "../ui/card.tsx";
import { FilePicker } from "../ui/file-picker.tsx";
import { ActionButton, Confirm, Field } from "../ui/forms.tsx";
import { showSecret } from "../ui/secrets.tsx";
import { Failure } from "../ui/states.tsx";

const FIELDS: Record<RosterField, string> = {
  name: "Whole name",
  firstName: "First name",
  lastName: "Last name",
  studentId: "Student number",
  email: "Mail address",
  team: "Team",
};
const ENCODINGS = [
  "utf-8",
  "windows-1250",
  "windows-1251",
  "windows-1252",
  "windows-1254",
  "macroman",
  "gb18030",
  "big5",
  "cp932",
  "cp949",
];

type Choices = Record<string, string>;

interface Reading {
  file: File;
  choices: Choices;
}

export function RosterCard() {
  const { arena, path } = useArena();
  const [shown, setShown] = useState<Reading & { roster: Roster }>();
  const send = ({ file, choices }: Reading, more: Choices): Promise<Roster> => {
    const form = new FormData();
    form.append("file", file);
    return request("POST", `${path}/roster?${new URLSearchParams({ ...choices, ...more })}`, form);
  };
  // A preview changes nothing, so a host may ask for the next before the last has come. Only the latest is shown.
  const preview = useMutation({ mutationFn: (reading: Reading) => send(reading, { preview: "true" }) });
  const read = (reading: Reading): void => {
    if (reading.file !== shown?.file) setShown(undefined);
    preview.mutate(reading, { onSuccess: (roster) => setShown({ ...reading, roster }) });
  };
  const accept = async (reading: Reading, more: Choices = {}): Promise<void> => {
    const rows = (await send(reading, more)).items.flatMap(({ name, studentId, email, team, link }) =>
      link ? [[name, studentId, email, team, link]] : [],
    );
    const sheet = forExcel([["name", "studentId", "email", "team", "link"], ...rows]);
    if (rows.length > 0)
      showSecret(`a file with ${count(rows.length, "sign-in link")}`, sheet, `${arena.slug}-links.csv`);
    setShown(undefined);
  };
  const label = `Import ${count(shown?.roster.items.length ?? 0, "person", "people")}`;
  return (
    <Card title="Class list">
      <p className="muted">
        A CSV or .xlsx file with names, and perhaps student numbers, mail addresses and teams. You see it
        before anyone is added.
      </p>
      <div>
        <FilePicker
          accept=".csv,.tsv,.txt,.xls,.xlsx"
          onPick={([file]) => read({ file: file as File, choices: {} })}
        >
          Choose a class list…
        </FilePicker>
      </div>
      <Failure error={preview.error} />
      {shown && (
        <Columns
          roster={shown.roster}
          choices={(preview.isPending ? preview.variables : shown).choices}
          onChoose={(choices) => read({ file: shown.file, choices })}
        />
      )}
      {shown && <People {...shown.roster} />}
      {shown?.roster.problems.length === 0 && !preview.isPending && (
        <div>
          {shown.roster.needsPublicNames ? (
            <Confirm
              label={`${label} with public names`}
              question="Outsiders can see this arena, so they will see these names beside scores. To avoid that, make it private on Manage first."
              act={() => accept(shown, { publicNames: "true" })}
            />
          ) : (
            <ActionButton act={() => accept(shown)}>{label}</ActionButton>
          )}
        </div>
      )}
    </Card>
  );
}

function Columns({
  roster,
  choices,
  onChoose,
}: {
  roster: Roster;
  choices: Choices;
  onChoose(choices: Choices): void;
}) {
  const { headings, columns, ignored, encoding } = roster;
  const choose = (field: string, heading: string): void => {
    // A name is in one column or in two, so choosing one way drops the other.
    const dropped =
      heading && { name: ["firstName", "lastName"], firstName: ["name"], lastName: ["name"] }[field];
    onChoose({
      ...choices,
      ...Object.fromEntries((dropped || []).map((other) => [other, ""])),
      [field]: heading,
    });
  };
  return (
    <>
      <div className="fields">
        {Object.entries(FIELDS).map(([field, label]) => (
          <Field key={field} label={label}>
            <select
              value={columns[field as RosterField] ?? ""}
              onChange={({ target }) => choose(field, target.value)}
            >
              <option value="">No column</option>
              {[...new Set(headings)].map((heading) => (
                <option key={heading}>{heading}</option>
              ))}
            </select>
          </Field>
        ))}
        {encoding !== "xlsx" && (
          <Field label="Encoding" hint="If names look garbled, try another.">
            <select value={encoding} onChange={({ target }) => onChoose({ encoding: target.value })}>
              {[...new Set([encoding, ...ENCODINGS])].sort().map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </Field>
        )}
      </div>
      {ignored.length > 0 && <p className="muted">Ignored: {ignored.join(", ")}.</p>}
    </>
  );
}

function People({ items, problems, skipped }: Roster) {
  return (
    <>
      {skipped.map(({ row, reason }) => (
        <p key={row} className="muted">
          Row {row} is skipped. {reason}
        </p>
      ))}
      {problems.length > 0 && (
        <div className="notice bad stack" role="alert">
          <p>Choose other columns, or mend these rows and choose the file again.</p>
          {problems.map(({ row, message }) => (
            <p key={`${row} ${message}`}>
              <strong>Row {row}.</strong> {message}
            </p>
          ))}
        </div>
      )}
      {items.length > 0 && (
        <Table label="Preview" columns={["#Row", "Name", "Team", "Account"]} isShort>
          {items.map(({ row, name, studentId, email, team, change, changes }) => (
            <tr key={row}>
              <td className="number">{row}</td>
              <th scope="row">
                {name}
                <small>{[studentId, email].filter(Boolean).join(" · ")}</small>
              </th>
              <td>{team}</td>
              <td>
                {change}
                <small>{changes.join(" ")}</small>
              </td>
            </tr>
          ))}
        </Table>
      )}
    </>
  );
}

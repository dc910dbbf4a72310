import type { Roster } from "@hilltop/contract";
import { spreadsheetOf } from "@hilltop/contract/spreadsheet";
import { request, useAction } from "../api.ts";
import { useArena } from "../arena/layout.tsx";
import { count } from "../format.ts";
import { Card, Table } from "../ui/card.tsx";
import { FilePicker } from "../ui/file-picker.tsx";
import { ActionButton } from "../ui/forms.tsx";
import { showSecret } from "../ui/secrets.tsx";
import { Failure } from "../ui/states.tsx";

export function RosterCard() {
  const { arena, path } = useArena();
  const send = (file: File, query = ""): Promise<Roster> => {
    const form = new FormData();
    form.append("file", file);
    return request("POST", `${path}/roster${query}`, form);
  };
  const preview = useAction(async (file: File) => ({ file, ...(await send(file, "?preview=true")) }));
  const accept = async (file: File): Promise<void> => {
    const rows = (await send(file)).items.flatMap(({ name, studentId, email, team, link }) =>
      link ? [[name, studentId, email, team, link]] : [],
    );
    const sheet = `\ufeff${spreadsheetOf([["name", "studentId", "email", "team", "link"], ...rows])}`;
    if (rows.length > 0)
      showSecret(`a file with ${count(rows.length, "sign-in link")}`, sheet, `${arena.slug}-links.csv`);
    preview.reset();
  };
  const { file, items = [], problems = [] } = preview.data ?? {};
  return (
    <Card title="Class list">
      <p className="muted">
        A CSV file with a heading for names. It may also have Student ID, Email and Team. You see it before
        anyone is added.
      </p>
      <div>
        <FilePicker accept=".csv,.tsv,.txt" onPick={([picked]) => preview.mutate(picked as File)}>
          Choose a class list…
        </FilePicker>
      </div>
      <Failure error={preview.error} />
      {problems.length > 0 && (
        <div className="notice bad stack" role="alert">
          <p>Mend these rows, and choose the file again.</p>
          {problems.map(({ row, message }) => (
            <p key={row}>
              <strong>Row {row}.</strong> {message}
            </p>
          ))}
        </div>
      )}
      {items.length > 0 && (
        <Table label="Preview" columns={["#Row", "Name", "Team", "Account"]} isShort>
          {items.map(({ row, name, studentId, email, team, change }) => (
            <tr key={row}>
              <td className="number">{row}</td>
              <th scope="row">
                {name}
                <small>{[studentId, email].filter(Boolean).join(" · ")}</small>
              </th>
              <td>{team}</td>
              <td>{change}</td>
            </tr>
          ))}
        </Table>
      )}
      {file && problems.length === 0 && (
        <div>
          <ActionButton
            act={() => accept(file)}
          >{`Import ${count(items.length, "person", "people")}`}</ActionButton>
        </div>
      )}
    </Card>
  );
}

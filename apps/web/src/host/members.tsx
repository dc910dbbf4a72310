import type { Member, Page, StaffAction, User } from "@hilltop/contract";
import { request, useAction, useAll, usePages } from "../api.ts";
import { isStaffOf, useArena } from "../arena/layout.tsx";
import { formatTime, fromLocalTime, localTime } from "../format.ts";
import { ROOT } from "../root.ts";
import { Card, Table } from "../ui/card.tsx";
import { Confirm, Field, type Fields, Form } from "../ui/forms.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { LinkButton } from "./people.tsx";
import { RosterCard } from "./roster.tsx";

export function PeopleTab() {
  const { arena } = useArena();
  if (!isStaffOf(arena)) return <Empty>This page is for the arena's staff.</Empty>;
  const isHost = arena.you.access === "host";
  return (
    <>
      {isHost && (
        <div className="columns">
          <RosterCard />
          <AddMember />
        </div>
      )}
      <Members isHost={isHost} />
      {isHost && <StaffLog />}
    </>
  );
}

function Members({ isHost }: { isHost: boolean }) {
  const { path } = useArena();
  const files = Object.entries({ csv: "Grades (CSV)", zip: "Sources (zip)" }).map(([format, name]) => (
    <a key={format} className="button" href={`${ROOT}/v1${path}/export?format=${format}`} download>
      {name}
    </a>
  ));
  return (
    <Card title="Members" tools={files}>
      <Loaded query={useAll<Page<Member>>(`${path}/members`)}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty>This arena has no members yet.</Empty>
          ) : (
            <Table
              label="All members"
              columns={["Name", "Access", "Team", "Extension", ...(isHost ? ["Actions"] : [])]}
            >
              {items.map((member) => (
                <tr key={member.userId}>
                  <th scope="row">
                    {member.name}
                    <small>{[member.studentId, member.email].filter(Boolean).join(" · ")}</small>
                  </th>
                  <td>{member.access}</td>
                  <td>{member.team}</td>
                  <td className="whole">{member.closesAt && formatTime(member.closesAt)}</td>
                  {isHost && <MemberActions {...member} />}
                </tr>
              ))}
            </Table>
          )
        }
      </Loaded>
    </Card>
  );
}

function MemberActions({ userId, name, access, team, closesAt }: Member) {
  const path = `${useArena().path}/members/${userId}`;
  const save = (fields: Fields) =>
    request("PUT", path, {
      access: fields.access,
      team: fields.team?.trim() || null,
      // The input has no seconds, so an untouched time is left as it is.
      closesAt: fields.closesAt === localTime(closesAt) ? undefined : fromLocalTime(fields.closesAt),
    });
  return (
    <td>
      <div className="line">
        <Confirm label="Change" question={`The place of ${name} in this arena.`} act={save}>
          <AccessField access={access} />
          <Field label="Team" hint="Partners share their team's bots.">
            <input name="team" maxLength={80} defaultValue={team ?? ""} />
          </Field>
          <Field label="Extension until" hint="It holds for the whole team.">
            <input name="closesAt" type="datetime-local" defaultValue={localTime(closesAt)} />
          </Field>
        </Confirm>
        <LinkButton name={name} path={`${path}/link`} />
        <Confirm
          label="Remove"
          question={`${name} is no longer a member. Their bots play on.`}
          act={() => request("DELETE", path)}
        />
      </div>
    </td>
  );
}

function AccessField({ access }: Pick<Member, "access">) {
  return (
    <Field label="Access" hint="An assistant sees sources, logs and hidden results, and changes no settings.">
      <select name="access" defaultValue={access}>
        <option>entrant</option>
        <option>assistant</option>
        <option>host</option>
      </select>
    </Field>
  );
}

function AddMember() {
  const { path } = useArena();
  const add = useAction(async ({ name = "", access }: Fields) => {
    const { id } = await request<User>("GET", `/users/named?${new URLSearchParams({ name })}`);
    await request("PUT", `${path}/members/${id}`, { access });
  });
  return (
    <Card title="Someone who has an account">
      <Form action={add} submit="Add" done="Added.">
        <Field label="Their name">
          <input name="name" required maxLength={80} autoComplete="off" />
        </Field>
        <AccessField access="assistant" />
      </Form>
    </Card>
  );
}

function StaffLog() {
  return (
    <Card title="What staff have done">
      <Loaded query={usePages<Page<StaffAction>>(`${useArena().path}/log`, 20)}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty>Nothing yet.</Empty>
          ) : (
            <ul className="plain">
              {[...items.entries()].map(([index, { at, by, action, about, details }]) => (
                <li key={index}>
                  {action}
                  {about && `: ${about}`}
                  <small>
                    {by}, {formatTime(at)} {!!details && JSON.stringify(details).slice(0, 300)}
                  </small>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Card>
  );
}

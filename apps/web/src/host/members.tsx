import type { Access, Member, Page, StaffAction, Team, User } from "@hilltop/contract";
import { plainDetails } from "@hilltop/contract/plain-values";
import { Fragment } from "react";
import { request, useAction, useAll, usePages } from "../api.ts";
import { isStaffOf, useArena } from "../arena/layout.tsx";
import { formatTime, fromLocalTime, localTime } from "../format.ts";
import { nameOf, withLocalTimes } from "../plain-words.ts";
import { ROOT } from "../root.ts";
import { Card, Table } from "../ui/card.tsx";
import { Confirm, Field, type Fields, Form } from "../ui/forms.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { LinkButton } from "./people.tsx";
import { useProposals } from "./proposals.tsx";
import { RosterCard } from "./roster.tsx";

export function PeopleTab() {
  const { arena } = useArena();
  const { propose, question } = useProposals();
  if (!isStaffOf(arena)) return <Empty>This page is for the arena's staff.</Empty>;
  const isHost = arena.you.access === "host";
  return (
    <>
      {isHost && (
        <>
          <RosterCard />
          <AddMember propose={propose} />
        </>
      )}
      <Members propose={isHost ? propose : undefined} />
      <Teams propose={isHost ? propose : undefined} />
      {isHost && <StaffLog />}
      {question}
    </>
  );
}

function Members({ propose }: { propose: Propose | undefined }) {
  const { path } = useArena();
  const files = Object.entries({
    csv: "Grades (CSV)",
    gradebook: "Gradebook (CSV)",
    zip: "Sources (zip)",
  }).map(([format, name]) => (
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
              columns={["Name", "Access", "Team", "Extension", ...(propose ? ["Actions"] : [])]}
            >
              {items.map((member) => (
                <tr key={member.userId}>
                  <th scope="row">
                    {member.name}
                    <small>
                      {[
                        member.listedName !== member.name && member.listedName,
                        member.studentId,
                        member.email,
                      ]
                        .filter(Boolean)
                        .join(" · ")}
                    </small>
                  </th>
                  <td>{member.access}</td>
                  <td>{member.team}</td>
                  <td className="whole">{member.closesAt && formatTime(member.closesAt)}</td>
                  {propose && <MemberActions member={member} propose={propose} />}
                </tr>
              ))}
            </Table>
          )
        }
      </Loaded>
    </Card>
  );
}

type Propose = ReturnType<typeof useProposals>["propose"];

/** The input has no seconds, so an untouched time is left out. */
const timeIfEdited = (typed: string | undefined, seen: string | null) =>
  typed === localTime(seen) ? undefined : fromLocalTime(typed);

function MemberActions({ member, propose }: { member: Member; propose: Propose }) {
  const { userId, name, access, team, closesAt } = member;
  // The fields are filled in afresh whenever these change, so they always show what the server is told to expect.
  const expected = { access, team, closesAt };
  const save = (fields: Fields) => {
    const edited = { access: fields.access as Access, team: fields.team?.trim() || null };
    return propose({
      userId,
      member: { ...edited, closesAt: timeIfEdited(fields.closesAt, expected.closesAt), expected },
    });
  };
  return (
    <td>
      <div className="line">
        <Confirm label="Change" question={`The place of ${name} in this arena.`} act={save}>
          <Fragment key={JSON.stringify(expected)}>
            <AccessField access={access} />
            <Field label="Team" hint="Partners share their team's bots.">
              <input name="team" maxLength={80} defaultValue={team ?? ""} />
            </Field>
            <Field label="Extension until" hint="It holds for the whole team.">
              <input name="closesAt" type="datetime-local" defaultValue={localTime(closesAt)} />
            </Field>
          </Fragment>
        </Confirm>
        <LinkButton name={name} path={`${useArena().path}/members/${userId}/link`} />
        <Confirm
          label="Remove"
          question={`${name} is no longer a member. Their bots play on, and adding them again undoes this.`}
          act={() => propose({ userId, member: null })}
        />
      </div>
    </td>
  );
}

function Teams({ propose }: { propose: Propose | undefined }) {
  const teams = useAll<Page<Team>>(`${useArena().path}/teams`).data?.items ?? [];
  if (teams.length === 0) return null;
  return (
    <Card title="Teams">
      <Table
        label="All teams"
        columns={["Team", "Members", "Bots", "Extension", ...(propose ? ["Actions"] : [])]}
      >
        {teams.map(({ id: teamId, name, members, bots, closesAt }) => (
          <tr key={teamId}>
            <th scope="row">{name}</th>
            <td>{members.join(", ") || "Nobody"}</td>
            <td>{bots.join(", ")}</td>
            <td className="whole">{closesAt && formatTime(closesAt)}</td>
            {propose && (
              <td>
                <Confirm
                  label="Change"
                  question={`The team ${name} keeps its members, bots and results.`}
                  act={(fields) =>
                    propose({
                      teamId,
                      team: {
                        name: fields.name === name ? undefined : fields.name,
                        closesAt: timeIfEdited(fields.closesAt, closesAt),
                      },
                    })
                  }
                >
                  <Fragment key={`${name} ${closesAt}`}>
                    <Field label="Name">
                      <input name="name" required maxLength={80} defaultValue={name} />
                    </Field>
                    <Field label="Extension until">
                      <input name="closesAt" type="datetime-local" defaultValue={localTime(closesAt)} />
                    </Field>
                  </Fragment>
                </Confirm>
              </td>
            )}
          </tr>
        ))}
      </Table>
    </Card>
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

function AddMember({ propose }: { propose: Propose }) {
  const add = useAction(async ({ name = "", access }: Fields) => {
    const { id } = await request<User>("GET", `/users/named?${new URLSearchParams({ name })}`);
    await propose({ userId: id, member: { access: access as Access, expected: null } });
  });
  return (
    <Card title="Someone who has an account">
      <Form action={add} submit="Add" done="Added.">
        <Field label="Their name">
          <input name="name" required maxLength={80} autoComplete="off" />
        </Field>
        <AccessField access="entrant" />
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
                  <span className="breaks detail">
                    {withLocalTimes(plainDetails(details, nameOf)).slice(0, 300)}
                  </span>
                  <small>
                    {by}, {formatTime(at)}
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

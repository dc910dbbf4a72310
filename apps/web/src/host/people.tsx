import type { CreatedInvite, Credentials, Invite, Page, ServerInfo, User } from "@hilltop/contract";
import { useState } from "react";
import { request, useAction, useAll, useGet } from "../api.ts";
import { formatTime } from "../format.ts";
import { Card } from "../ui/card.tsx";
import { ActionButton, Confirm, Field, type Fields, Form, Secret } from "../ui/forms.tsx";
import { Empty, Loaded } from "../ui/states.tsx";

export function Invites() {
  const isOpen = useGet<ServerInfo>("/server").data?.signup === "open";
  const create = useAction(({ note }: Fields) =>
    request<CreatedInvite>("POST", "/invites", { note: note || undefined }),
  );
  return (
    <Card title="Invites">
      {isOpen && (
        <p className="muted">
          Sign-up is open to all. Invites are needed once you set HILLTOP_SIGNUP=invite.
        </p>
      )}
      <Form action={create} submit="Make an invite">
        <Field label="Note">
          <input name="note" maxLength={200} placeholder="Who it is for" />
        </Field>
      </Form>
      {create.data && <Secret what="the invite code" value={create.data.code} />}
      <Loaded query={useAll<Page<Invite>>("/invites")}>
        {({ items }) => (
          <ul className="plain">
            {items.toReversed().map(({ id, note, usedBy, createdAt }) => (
              <li key={id} className="row">
                <span className="grow">{note ?? formatTime(createdAt)}</span>
                {usedBy ? (
                  <span className="muted">used by {usedBy}</span>
                ) : (
                  <ActionButton act={() => request("DELETE", `/invites/${id}`)}>Revoke</ActionButton>
                )}
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </Card>
  );
}

export function Entrants() {
  const [replaced, setReplaced] = useState<Credentials>();
  return (
    <Card title="Entrants">
      {replaced && <Secret what={`the new token of ${replaced.name}`} value={replaced.token} />}
      <Loaded query={useAll<Page<User>>("/users")}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty>Nobody has signed up yet.</Empty>
          ) : (
            <ul className="plain">
              {items.map(({ id, name }) => (
                <li key={id} className="row">
                  <span className="grow">{name}</span>
                  <Confirm
                    label="Replace token"
                    question={`The token of ${name} will stop working. You get a new one to pass on.`}
                    act={async () => setReplaced(await request<Credentials>("POST", `/users/${id}/token`))}
                  />
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Card>
  );
}

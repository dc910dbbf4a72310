import type { Account, Credential, Credentials, Page, ServerInfo } from "@hilltop/contract";
import Bowser from "bowser";
import { request, useAction, useAll, useGet } from "../api.ts";
import { formatTime } from "../format.ts";
import { ROOT } from "../root.ts";
import { announceUser } from "../session.ts";
import { Badge } from "../ui/badge.tsx";
import { Card } from "../ui/card.tsx";
import { Confirm, Field, type Fields, Form } from "../ui/forms.tsx";
import { showSecret } from "../ui/secrets.tsx";
import { Loaded } from "../ui/states.tsx";
import { NewPasswordInput, PROVIDER_NAMES } from "./sign-in.tsx";

export function WaysIn({ hasPassword, providers: linked }: Account) {
  const providers = useGet<ServerInfo>("/server").data?.providers;
  const save = useAction((fields: Fields) => request("PUT", "/users/me/password", fields));
  return (
    <Card title="Signing in">
      <Form action={save} submit={hasPassword ? "Change password" : "Add a password"} done="Saved.">
        {hasPassword && (
          <Field label="Present password">
            <input name="current" type="password" required autoComplete="current-password" />
          </Field>
        )}
        <Field label="New password" hint="8 characters or more. Your other sessions end.">
          <NewPasswordInput />
        </Field>
      </Form>
      {linked.length > 0 && <p className="muted">You can also sign in through {linked.join(" and ")}.</p>}
      {providers?.map((provider) => (
        <a key={provider} className="button" href={`${ROOT}/v1/sign-in/${provider}?link=1`}>
          Link a sign-in with {PROVIDER_NAMES[provider]}
        </a>
      ))}
    </Card>
  );
}

export function Tokens() {
  const create = useAction(async ({ name, scope }: Fields) => {
    const { token } = await request<Credentials>("POST", "/users/me/tokens", {
      name,
      scope: scope || undefined,
    });
    showSecret(`your token “${name}”`, token);
  });
  return (
    <Card title="API tokens">
      <CredentialList
        kind="token"
        question="It stops working, and so does any other session that was opened with it."
      />
      <Form action={create} submit="Make a token" clears>
        <Field label="What it is for">
          <input name="name" required maxLength={80} placeholder="My laptop" autoComplete="off" />
        </Field>
        <Field label="What it may do">
          <select name="scope">
            <option value="">All that you may</option>
            <option value="submit">Only submit and try bots</option>
          </select>
        </Field>
      </Form>
    </Card>
  );
}

export function Sessions() {
  return (
    <Card title="Sessions">
      <CredentialList kind="session" question="That browser is signed out." />
    </Card>
  );
}

/** A session is stored under its user agent. */
function browserOf(userAgent: string): string {
  const { browser, os } = Bowser.parse(userAgent || "none");
  return os.name ? `${browser.name || "A browser"} on ${os.name}` : "A program";
}

function CredentialList({ kind, question }: { kind: "token" | "session"; question: string }) {
  const path = `/users/me/${kind}s`;
  const end = async (id: string): Promise<void> => {
    await request("DELETE", `${path}/${id}`);
    await announceUser();
  };
  return (
    <Loaded query={useAll<Page<Credential>>(path)}>
      {({ items }) => (
        <ul className="plain">
          {items.map(({ id, name, scope, current, createdAt }) => (
            <li key={id} className="line">
              <span className={kind === "session" ? "grow small" : "grow"}>
                {current ? <Badge>this browser</Badge> : kind === "session" ? browserOf(name) : name}
                <small>
                  since {formatTime(createdAt)}
                  {scope && ", only for submitting"}
                </small>
              </span>
              <Confirm label="End" question={question} act={() => end(id)} />
            </li>
          ))}
        </ul>
      )}
    </Loaded>
  );
}

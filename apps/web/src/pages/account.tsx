import type { Bot, Credentials, Page, ServerInfo, User } from "@hilltop/contract";
import { useState } from "react";
import { request, signIn, useAction, useAll, useGet, useUser } from "../api.ts";
import { BotTable } from "../arena/bots.tsx";
import { Card, Title } from "../ui/card.tsx";
import { Confirm, Field, type Fields, Form, Secret } from "../ui/forms.tsx";
import { Empty, Loaded, Loading } from "../ui/states.tsx";

export function AccountPage() {
  const user = useUser();
  const [fresh, setFresh] = useState<string>();
  return (
    <>
      <Title>Account</Title>
      <h1>{user ? user.name : "Sign in"}</h1>
      {user !== null && fresh && (
        <Secret what="your token, which is your only way to sign in" value={fresh} />
      )}
      {user === undefined && <Loading />}
      {user === null && <SignInForms onNewToken={setFresh} />}
      {user && <Account user={user} onNewToken={setFresh} />}
    </>
  );
}

type OnNewToken = { onNewToken(token: string | undefined): void };

export function SignInForms({ onNewToken }: OnNewToken) {
  const needsInvite = useGet<ServerInfo>("/server").data?.signup === "invite";
  const signUp = useAction(async (fields: Fields) => {
    const { token } = await request<Credentials>("POST", "/users", fields);
    onNewToken(token);
    signIn(token);
  });
  const enter = useAction(async (fields: Fields) => {
    const token = fields.token?.trim() ?? "";
    if (!/^[!-~]+$/.test(token)) throw new Error("A token has only ASCII characters, and no spaces.");
    await request("GET", "/users/me", undefined, token);
    onNewToken(undefined);
    signIn(token);
  });
  return (
    <div className="columns">
      <Card title="New here?">
        <Form action={signUp} submit="Sign up">
          <Field label="Your name" hint="It is shown beside your bots.">
            <input name="name" required maxLength={80} autoComplete="username" />
          </Field>
          {needsInvite && (
            <Field label="Invite code" hint="The host hands these out.">
              <input name="invite" required autoComplete="off" />
            </Field>
          )}
        </Form>
      </Card>
      <Card title="Have a token?">
        <Form action={enter} submit="Sign in">
          <Field label="Token" hint="Hosts sign in with the admin token.">
            <input name="token" type="password" required autoComplete="current-password" />
          </Field>
        </Form>
      </Card>
    </div>
  );
}

function Account({ user, onNewToken }: { user: User } & OnNewToken) {
  const bots = useAll<Page<Bot>>("/users/me/bots");
  const replaceToken = async (): Promise<void> => {
    const { token } = await request<Credentials>("POST", `/users/${user.id}/token`);
    onNewToken(token);
    signIn(token);
  };
  return (
    <>
      <div className="row">
        {!user.admin && (
          <Confirm
            label="Replace token"
            question="Your present token will stop working everywhere."
            act={replaceToken}
          />
        )}
        <button type="button" onClick={() => signIn(null)}>
          Sign out
        </button>
      </div>
      <Card title="Your bots">
        <Loaded query={bots}>
          {({ items }) =>
            items.length > 0 ? (
              <BotTable bots={items} show="arena" />
            ) : (
              <Empty>You have entered no bot yet.</Empty>
            )
          }
        </Loaded>
      </Card>
    </>
  );
}

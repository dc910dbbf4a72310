import type { Account, Bot, Page, User } from "@hilltop/contract";
import { Link, useLocation } from "react-router";
import { request, useAction, useGet, usePages } from "../api.ts";
import { BotTable } from "../arena/bots.tsx";
import { forgetDrafts } from "../editor/kept-drafts.ts";
import { announceUser, signOut, useUser } from "../session.ts";
import { Card } from "../ui/card.tsx";
import { ActionButton, Confirm, Field, type Fields, Form } from "../ui/forms.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Title } from "../ui/title.tsx";
import { Sessions, Tokens, WaysIn } from "./credentials.tsx";
import { LinkForm, NewPasswordInput, SignInForms } from "./sign-in.tsx";

export function AccountPage() {
  const user = useUser();
  const hash = new URLSearchParams(useLocation().hash.slice(1));
  const link = hash.get("link");
  return (
    <>
      <Title>Account</Title>
      <header className="row">
        <h1 className="grow">{user && !link ? user.name : "Sign in"}</h1>
        {user && <SignOut />}
      </header>
      {hash.has("trouble") && <Trouble />}
      {user && hash.has("welcome") && (
        <p className="notice">Welcome. Choose the name that others will see.</p>
      )}
      {link ? <LinkForm link={link} /> : user ? <OwnAccount user={user} /> : <SignInForms />}
    </>
  );
}

/** Someone with neither a password nor an outside sign-in is offered a password first. */
function SignOut() {
  const { data: account, isPending } = useGet<Account>("/users/me/account");
  if (isPending) return null;
  const isAtRisk = account && !account.admin && !account.hasPassword && account.providers.length === 0;
  if (!isAtRisk) return <ActionButton act={signOut}>Sign out</ActionButton>;
  return (
    <Confirm
      label="Sign out"
      question="You have no password. Without one, only a token that you have saved gets you back into this account."
      act={async ({ password }) => {
        if (password) await request("PUT", "/users/me/password", { password });
        await signOut();
      }}
    >
      <Field
        label="Choose a password"
        hint="8 characters or more. Leave it empty only if you have your token."
      >
        <NewPasswordInput isRequired={false} />
      </Field>
    </Confirm>
  );
}

function PublicName({ name }: User) {
  const rename = useAction(async (fields: Fields) => {
    await request("PATCH", "/users/me", fields);
    await announceUser();
  });
  return (
    <Card title="Your public name">
      <Form action={rename} submit="Rename" done="Saved.">
        <Field label="Public name" hint="It is shown beside your bots, and goes with your password.">
          <input name="name" required maxLength={80} defaultValue={name} autoComplete="nickname" />
        </Field>
      </Form>
    </Card>
  );
}

function Trouble() {
  const message = useGet<{ message: string | null }>("/sign-in-trouble").data?.message;
  return (
    message && (
      <p className="notice bad" role="alert">
        {message}
      </p>
    )
  );
}

function OwnAccount({ user }: { user: User }) {
  const account = useGet<Account>("/users/me/account");
  return (
    <>
      {!user.admin && <PublicName {...user} />}
      <Card title="Your bots">
        <Loaded query={usePages<Page<Bot>>("/users/me/bots")}>
          {({ items }) =>
            items.length > 0 ? (
              <BotTable bots={items} show="arena" />
            ) : (
              <Empty>
                You have entered no bot yet. <Link to="/">See your arenas</Link>
              </Empty>
            )
          }
        </Loaded>
      </Card>
      <div className="columns">
        {!user.admin && <Loaded query={account}>{(data) => <WaysIn {...data} />}</Loaded>}
        {!user.admin && <Tokens />}
        <Sessions />
        {!user.admin && (
          <Card title="Leaving">
            <p className="muted">Erasing removes your name, details, sources and logs. All scores stay.</p>
            <div>
              <EraseButton user={user} />
            </div>
          </Card>
        )}
      </div>
    </>
  );
}

export function EraseButton({ user: { id, name } }: { user: User }) {
  return (
    <Confirm
      label="Erase"
      question={`The name, details, sources and logs of ${name} go for good.`}
      act={async ({ typed }) => {
        if (typed?.trim() !== name) throw new Error("That is not the name.");
        await request("DELETE", `/users/${id}`);
        forgetDrafts(id);
        await announceUser();
      }}
    >
      <Field label="Type the name to confirm">
        <input name="typed" required autoComplete="off" />
      </Field>
    </Confirm>
  );
}

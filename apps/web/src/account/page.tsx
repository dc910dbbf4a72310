import type { Account, Bot, Page, User } from "@hilltop/contract";
import { Link, useLocation } from "react-router";
import { request, useGet, usePages } from "../api.ts";
import { BotTable } from "../arena/bots.tsx";
import { announceUser, signOut, useUser } from "../session.ts";
import { Card, Title } from "../ui/card.tsx";
import { ActionButton, Confirm, Field } from "../ui/forms.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Sessions, Tokens, WaysIn } from "./credentials.tsx";
import { LinkForm, SignInForms } from "./sign-in.tsx";

export function AccountPage() {
  const user = useUser();
  const hash = new URLSearchParams(useLocation().hash.slice(1));
  const link = hash.get("link");
  return (
    <>
      <Title>Account</Title>
      <header className="row">
        <h1 className="grow">{user && !link ? user.name : "Sign in"}</h1>
        {user && <ActionButton act={signOut}>Sign out</ActionButton>}
      </header>
      {hash.has("trouble") && <Trouble />}
      {link ? <LinkForm link={link} /> : user ? <OwnAccount user={user} /> : <SignInForms />}
    </>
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
        await announceUser();
      }}
    >
      <Field label="Type the name to confirm">
        <input name="typed" required autoComplete="off" />
      </Field>
    </Confirm>
  );
}

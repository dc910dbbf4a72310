import type { Arena, GameInfo, Page } from "@hilltop/contract";
import type { ReactNode } from "react";
import { Link, useNavigate } from "react-router";
import { request, useAction, useAll, useUser } from "../api.ts";
import { Card, Title } from "../ui/card.tsx";
import { Field, type Fields, Form } from "../ui/forms.tsx";
import { Empty, Loaded, Loading } from "../ui/states.tsx";
import { Entrants, Invites } from "./people.tsx";
import { BlockedWork, Queue, Warnings, Workers } from "./work.tsx";

export function HostOnly({ children }: { children: ReactNode }) {
  const user = useUser();
  if (user === undefined) return <Loading />;
  if (user?.admin) return children;
  return (
    <Empty>
      This page is the host's. <Link to="/account">Sign in</Link> with the admin token.
    </Empty>
  );
}

export function HostPage() {
  return (
    <>
      <Title>Host</Title>
      <h1>Host</h1>
      <HostOnly>
        <Warnings />
        <div className="columns">
          <NewArena />
          <Queue />
        </div>
        <BlockedWork />
        <Workers />
        <div className="columns">
          <Invites />
          <Entrants />
        </div>
      </HostOnly>
    </>
  );
}

function NewArena() {
  const navigate = useNavigate();
  const create = useAction(async ({ slug, game, title }: Fields) => {
    const arena = await request<Arena>("POST", "/arenas", { slug, game, title: title || undefined });
    await navigate(`/arenas/${arena.slug}/manage`);
  });
  return (
    <Card title="New arena">
      <Loaded query={useAll<Page<GameInfo>>("/games")}>
        {({ items }) => (
          <Form action={create} submit="Create">
            <Field label="Game">
              <select name="game">
                {items.map(({ id, title }) => (
                  <option key={id} value={id}>
                    {title}
                  </option>
                ))}
              </select>
            </Field>
            <Field label="Title">
              <input name="title" maxLength={120} />
            </Field>
            <Field label="Slug" hint="For its address: a–z, 0–9 and hyphens.">
              <input name="slug" required maxLength={64} autoCapitalize="none" />
            </Field>
          </Form>
        )}
      </Loaded>
    </Card>
  );
}

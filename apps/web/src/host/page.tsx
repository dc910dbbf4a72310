import { Link } from "react-router";
import { useUser } from "../session.ts";
import { Empty } from "../ui/states.tsx";
import { Title } from "../ui/title.tsx";
import { Invites, Users } from "./people.tsx";
import { NewArena } from "./settings.tsx";
import { SiteWords } from "./site-words.tsx";
import { BlockedWork, Queue, Warnings, Workers } from "./work.tsx";

export function HostPage() {
  const isAdmin = useUser()?.admin;
  return (
    <>
      <Title>Host</Title>
      <h1>Host</h1>
      {isAdmin ? (
        <>
          <Warnings />
          <NewArena />
          <SiteWords />
          <div className="columns">
            <Queue />
            <BlockedWork />
          </div>
          <Workers />
          <div className="columns">
            <Invites />
            <Users />
          </div>
        </>
      ) : (
        <Empty>
          This page is the admin's. <Link to="/account">Sign in</Link> with the admin token.
        </Empty>
      )}
    </>
  );
}

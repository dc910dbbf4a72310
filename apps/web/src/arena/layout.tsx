import type { Arena, GameDetail, Progress } from "@hilltop/contract";
import { Suspense } from "react";
import { NavLink, Outlet, useOutletContext, useParams } from "react-router";
import { useGet, useUser } from "../api.ts";
import { count, formatTime } from "../format.ts";
import { Badge } from "../ui/badge.tsx";
import { Title } from "../ui/card.tsx";
import { Loaded, Loading } from "../ui/states.tsx";
import { useLive } from "./live.ts";

interface ArenaContext {
  arena: Arena;
  game: GameDetail;
  /** The arena's path, both on the site and after `/v1`. */
  path: string;
}

export const useArena = (): ArenaContext => useOutletContext();

export function ArenaLayout() {
  const path = `/arenas/${encodeURIComponent(useParams().slug ?? "")}`;
  return (
    <Loaded query={useGet<Arena>(path)}>
      {(arena) => <ArenaPage key={path} arena={arena} path={path} />}
    </Loaded>
  );
}

function ArenaPage({ arena, path }: Omit<ArenaContext, "game">) {
  const user = useUser();
  const game = useGet<GameDetail>(`/games/${arena.game}`, { staleTime: Number.POSITIVE_INFINITY });
  const { progress, isLost } = useLive(arena.slug);
  const { closesAt } = arena.settings;
  return (
    <>
      <Title>{arena.title}</Title>
      <header className="row">
        <h1>{arena.title}</h1>
        <ArenaBadge arena={arena} />
        <span className="muted grow">
          {count(arena.bots, "bot")}
          {closesAt && ` · ${arena.closed ? "closed" : "closes"} ${formatTime(closesAt)}`}
        </span>
        <div className="activity" role="status">
          {isLost
            ? "Live updates are interrupted. Trying again…"
            : progress && !progress.settled && <Activity {...progress} />}
        </div>
      </header>
      <nav className="tabs" aria-label="Arena">
        <NavLink to={path} end>
          Leaderboards
        </NavLink>
        <NavLink to={`${path}/matches`}>Matches</NavLink>
        <NavLink to={`${path}/bots`}>Bots</NavLink>
        <NavLink to={`${path}/rules`}>Rules</NavLink>
        <NavLink to={`${path}/enter`}>Enter</NavLink>
        {user && <NavLink to={`${path}/webhooks`}>Webhooks</NavLink>}
        {user?.admin && <NavLink to={`${path}/manage`}>Manage</NavLink>}
      </nav>
      <Suspense fallback={<Loading />}>
        <Loaded query={game}>
          {(game) => <Outlet context={{ arena, game, path } satisfies ArenaContext} />}
        </Loaded>
      </Suspense>
    </>
  );
}

export function ArenaBadge({ arena }: { arena: Arena }) {
  return <Badge>{arena.final ? "final" : arena.closed ? "closed" : "open"}</Badge>;
}

function Activity({ rerun, matchesDone, matchesTotal, building, blocked }: Progress) {
  return (
    <>
      <progress aria-label="Matches played" value={matchesDone} max={Math.max(1, matchesTotal)} />
      {rerun && "Rerun: "}
      {matchesDone} of {count(matchesTotal, "match", "matches")}
      {building > 0 && ` · ${building} building`}
      {blocked > 0 && ` · ${blocked} blocked`}
    </>
  );
}

import type { Arena, Progress } from "@hilltop/contract";
import { Suspense, useEffect } from "react";
import { NavLink, Outlet, useLocation, useOutletContext, useParams } from "react-router";
import { hasStatus, useGet } from "../api.ts";
import { count, formatTime } from "../format.ts";
import { useKept } from "../kept.ts";
import { useUser } from "../session.ts";
import { Badge } from "../ui/badge.tsx";
import { Failure, Loaded, Loading } from "../ui/states.tsx";
import { Title } from "../ui/title.tsx";
import { useLive } from "./live.ts";

/** No event announces a change of one's own access or extension. */
const ARENA_POLL_MS = 30_000;

export interface ArenaContext {
  arena: Arena;
  /** The arena's path, both on the site and after `/v1`. */
  path: string;
  /** Leads back to the bot and the role that were in the editor. */
  enterPath: string;
}

export const useArena = (): ArenaContext => useOutletContext();

export const isStaffOf = ({ you }: Arena): boolean => you.access === "host" || you.access === "assistant";

export function ArenaLayout() {
  const path = `/arenas/${encodeURIComponent(useParams().slug ?? "")}`;
  const arena = useGet<Arena>(path, { refetchInterval: ARENA_POLL_MS });
  const user = useUser();
  if (hasStatus(arena.error, 404))
    return <Failure error={arena.error}>{!user && "If it is private, sign in to see it."}</Failure>;
  return <Loaded query={arena}>{(data) => <ArenaPage key={path} arena={data} path={path} />}</Loaded>;
}

function ArenaPage({ arena, path }: Omit<ArenaContext, "enterPath">) {
  const user = useUser();
  const { progress, isLost } = useLive(arena.slug);
  const { pathname, search } = useLocation();
  // A tab leads back to where it was left, such as to the game that is being played by hand.
  const [searches, setSearches] = useKept<Record<string, string>>("tabs", {});
  useEffect(() => {
    if ((searches[pathname] ?? "") !== search) setSearches({ ...searches, [pathname]: search });
  });
  const [enterPath = "", playPath = ""] = ["enter", "play"].map(
    (tab) => `${path}/${tab}${searches[`${path}/${tab}`] ?? ""}`,
  );
  return (
    <>
      <Title>{arena.title}</Title>
      <header className="row">
        <h1>{arena.title}</h1>
        <ArenaBadge arena={arena} />
        <span className="muted grow">{factsOf(arena).join(" · ")}</span>
        <div className="activity" role="status">
          {isLost
            ? "Live updates are interrupted. Trying again…"
            : progress &&
              !progress.settled &&
              !(arena.holdsRounds && progress.matchesTotal === 0) && <Activity {...progress} />}
        </div>
      </header>
      <nav className="tabs" aria-label="Arena">
        <NavLink to={path} end>
          Leaderboards
        </NavLink>
        {arena.traits.hasBracket && <NavLink to={`${path}/bracket`}>Bracket</NavLink>}
        <NavLink to={`${path}/matches`}>Matches</NavLink>
        <NavLink to={`${path}/bots`}>Bots</NavLink>
        <NavLink to={`${path}/rules`}>Rules</NavLink>
        <NavLink to={enterPath}>Enter</NavLink>
        <NavLink to={playPath}>Play by hand</NavLink>
        {user && <NavLink to={`${path}/webhooks`}>Webhooks</NavLink>}
        {isStaffOf(arena) && <NavLink to={`${path}/people`}>People</NavLink>}
        {arena.you.access === "host" && <NavLink to={`${path}/manage`}>Manage</NavLink>}
      </nav>
      <FreezeNotice arena={arena} />
      <Suspense fallback={<Loading />}>
        <Outlet context={{ arena, path, enterPath } satisfies ArenaContext} />
      </Suspense>
    </>
  );
}

function factsOf({
  bots,
  opened,
  closed,
  settings: { visibility, opensAt, closesAt },
  you,
}: Arena): string[] {
  const hasExtension = closesAt && you.closesAt && Date.parse(you.closesAt) > Date.parse(closesAt);
  return [
    count(bots, "bot"),
    visibility !== "public" && visibility,
    !opened && opensAt && `opens ${formatTime(opensAt)}`,
    closesAt && `${closed ? "closed" : "closes"} ${formatTime(closesAt)}`,
    hasExtension && you.closesAt && `you have until ${formatTime(you.closesAt)}`,
    you.team && `your team is ${you.team}`,
  ].flatMap((fact) => fact || []);
}

export function FreezeNotice({ arena }: { arena: Arena }) {
  if (arena.holdsRounds)
    return (
      <p className="notice busy">
        The host reveals the bracket round by round, and the leaderboard with its last.
        {isStaffOf(arena)
          ? " As staff, you see it all."
          : " Until then, any rank that you see is from before this draw."}
      </p>
    );
  if (!arena.frozen) return null;
  const { freezesAt, revealsRounds } = arena.settings;
  return (
    <p className="notice busy">
      Results are frozen{freezesAt && !revealsRounds && ` as of ${formatTime(freezesAt)},`} until the host
      reveals them.
      {isStaffOf(arena) && " As staff, you see the newer ones."}
    </p>
  );
}

export function ArenaBadge({ arena: { final, closed, opened } }: { arena: Arena }) {
  if (closed) return <Badge>{final ? "final" : "closed"}</Badge>;
  return <Badge>{opened ? "open" : "not open yet"}</Badge>;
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

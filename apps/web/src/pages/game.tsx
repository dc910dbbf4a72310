import type { Arena, PlayedGame } from "@hilltop/contract";
import { Link, useParams, useSearchParams } from "react-router";
import { useGet } from "../api.ts";
import { Replay } from "../replay/replay.tsx";
import { SITE_URL } from "../root.ts";
import { Copy } from "../ui/copy.tsx";
import { Embed } from "../ui/embed.tsx";
import { Loaded } from "../ui/states.tsx";
import { Versus } from "./match.tsx";

export function GamePage() {
  const { id = "", n = "" } = useParams();
  const [search] = useSearchParams();
  const match = `/matches/${encodeURIComponent(id)}`;
  const path = `${match}/games/${encodeURIComponent(n)}`;
  const move = Number.parseInt(search.get("move") ?? "", 10);
  const played = useGet<PlayedGame>(path);
  const arena = useGet<Arena>(`/arenas/${played.data?.arena}`, { enabled: !!played.data }).data;
  return (
    <Loaded query={played}>
      {(game) => (
        <>
          <header className="row">
            <div className="grow">
              {game.games > 1 ? (
                <Link to={match}>← Match</Link>
              ) : (
                <Link to={`/arenas/${game.arena}/matches`}>← Matches</Link>
              )}
              <Versus seats={game.seats} />
            </div>
            <nav className="row" aria-label="Games">
              {game.number > 1 && (
                <Link className="button" to={`${match}/games/${game.number - 1}`}>
                  Previous
                </Link>
              )}
              <span className="muted">
                Game {game.number} of {game.games}
              </span>
              {game.number < game.games && (
                <Link className="button" to={`${match}/games/${game.number + 1}`}>
                  Next
                </Link>
              )}
              <Embed arena={arena} path={path} />
            </nav>
          </header>
          <Replay
            key={`${path} ${search}`}
            game={game}
            startAt={Number.isNaN(move) ? undefined : move}
            startViewpoint={Number(search.get("view"))}
            hasPageKeys
            tools={(at, view) => (
              <>
                <Copy text={`${SITE_URL}${path}?move=${at}${view ? `&view=${view}` : ""}`}>
                  Copy link to this move
                </Copy>
                {game.seats.some(({ hasInput }) => hasInput) && (
                  <Copy text={`hilltop debug ${SITE_URL}${path} MY-BOT --move ${at}`}>
                    Copy command to debug
                  </Copy>
                )}
              </>
            )}
          />
        </>
      )}
    </Loaded>
  );
}

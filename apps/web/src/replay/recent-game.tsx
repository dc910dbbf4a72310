import type { Arena, Match, Page, PlayedGame } from "@hilltop/contract";
import { coloursOf } from "@hilltop/contract/colours";
import { labelsOf } from "@hilltop/contract/results";
import type { Film } from "@hilltop/games/drawing";
import { useMemo } from "react";
import { Link } from "react-router";
import { useGet } from "../api.ts";
import { FEW_SEATS, titleOf } from "../format.ts";
import { Card } from "../ui/card.tsx";
import { dotOf } from "./colours.ts";
import { IconButton } from "./controls.tsx";
import { filmOf, orNothing } from "./film.ts";
import { usePlayback } from "./playback.ts";
import { useDrawing } from "./replay.tsx";
import { Scene } from "./scene.tsx";

const LOOKED_AT = 50;

/** A game of the arena's latest match that counts, playing. It shows nothing until there is one that can be drawn. */
export function RecentGame({ arena, title = "A recent game" }: { arena: Arena; title?: string }) {
  const countingIn = (page?: Page<Match>) => page?.items.find(({ counts }) => counts);
  const match = countingIn(
    useGet<Page<Match>>(`/arenas/${arena.slug}/matches?order=newest&limit=${LOOKED_AT}`, {
      // Once there is a game, newer ones don't take it away from whoever is watching.
      staleTime: ({ state }) => (countingIn(state.data) ? "static" : 0),
    }).data,
  );
  const path = `/matches/${match?.id}/games/1`;
  const game = useGet<PlayedGame>(path, { enabled: !!match, staleTime: "static" }).data;
  const draw = useDrawing(arena.game).data?.draw;
  const film = useMemo(() => game && filmOf(game, draw), [game, draw]);
  return game && film && <Playing key={path} {...{ title, path, game, film }} />;
}

function Playing({ title, path, game, film }: { title: string; path: string; game: PlayedGame; film: Film }) {
  const { move, length, isPlaying, toggle, glideMs } = usePlayback(game.moves?.length ?? 0, undefined);
  const frame = useMemo(() => orNothing(() => film.frame(move, 0)), [film, move]);
  if (!frame) return null;
  const tools = (
    <>
      <IconButton name={isPlaying ? "Pause" : "Play"} onClick={toggle} />
      <Link className="button" to={path}>
        Open this game
      </Link>
    </>
  );
  return (
    <Card title={title} tools={tools}>
      <p className="row">
        {game.seats.length > FEW_SEATS
          ? titleOf(game.seats)
          : labelsOf(game.seats).map((label, seat) => (
              <span key={label} className="dot" style={dotOf(coloursOf(game.seats)[seat])}>
                {label}
              </span>
            ))}
      </p>
      <div className="recent">
        <Scene film={film} frame={frame} glideMs={glideMs} hasZoom={false} />
      </div>
      <p className="caption">{move === length ? game.result : `Move ${move} of ${length}`}</p>
    </Card>
  );
}

// Needs neither a server nor a router, because `hilltop play` writes it into a file.
import type { PlayedGame } from "@hilltop/contract";
import type { Draw, Film } from "@hilltop/games/drawing";
import type { Replay } from "@hilltop/games/types";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { Code } from "../ui/card.tsx";
import { Controls } from "./controls.tsx";
import { usePlayback, usePlaybackKeys } from "./playback.ts";
import { Scene } from "./scene.tsx";
import { SeatPanel, type ViewedSeat } from "./seat-panel.tsx";

export interface ViewedGame extends Pick<PlayedGame, "setup" | "moves"> {
  seats: ViewedSeat[];
}

export interface ViewerProps<Game extends ViewedGame = ViewedGame> {
  game: Game;
  draw: Draw | undefined;
  /** By default it opens at the first fault, and without one plays from the start. */
  startAt?: number;
  /** Whether the keys work anywhere on the page, or only while the viewer has the focus. */
  hasPageKeys?: boolean;
  tools?(move: number): ReactNode;
}

export function Viewer({ game, draw, startAt, hasPageKeys = false, tools }: ViewerProps) {
  const { seats, moves } = game;
  const film = useMemo(() => filmOf(game, draw), [game, draw]);
  const faults = seats.flatMap(({ fault }) => (fault ? [fault.move] : []));
  const playback = usePlayback(
    moves?.length ?? 0,
    startAt ?? (faults.length > 0 ? Math.min(...faults) : undefined),
  );
  const [viewpoint, setViewpoint] = useState(0);
  const root = useRef<HTMLDivElement>(null);
  usePlaybackKeys(playback, hasPageKeys ? undefined : root);
  const { move } = playback;
  const frame = useMemo(() => orNothing(() => film?.frame(move, viewpoint)), [film, move, viewpoint]);

  return (
    <div className="viewer" ref={root}>
      <div className="card stage">
        {moves === null && <p className="state">This game's replay is not kept. Its result is.</p>}
        {film && frame && <Scene film={film} frame={frame} />}
        {moves && !frame && (
          <Code label="The move">{JSON.stringify(move === 0 ? game.setup : moves[move - 1], null, 2)}</Code>
        )}
        {moves && (
          <>
            <p className="caption" aria-live={playback.isPlaying ? "off" : "polite"}>
              {frame?.caption}
            </p>
            <Controls playback={playback}>
              {film?.viewpoints && (
                <select
                  aria-label="Viewpoint"
                  value={viewpoint}
                  onChange={({ target }) => setViewpoint(Number(target.value))}
                >
                  {[...film.viewpoints.entries()].map(([index, name]) => (
                    <option key={index} value={index}>
                      {name}
                    </option>
                  ))}
                </select>
              )}
              {tools?.(move)}
            </Controls>
          </>
        )}
      </div>
      <div className="stack">
        {[...seats.entries()].map(([index, seat]) => (
          <SeatPanel key={index} seat={seat} index={index} playback={playback} />
        ))}
        {moves && (
          <p className="muted small keys">
            Space plays, ← and → step, Home and End jump, + and − set the speed.
          </p>
        )}
      </div>
    </div>
  );
}

function filmOf({ setup, moves, seats }: ViewedGame, draw: Draw | undefined): Film | undefined {
  const names = seats.map(({ name }) => name);
  return orNothing(() => (moves ? draw?.({ setup, moves } as Replay, names) : undefined));
}

/** Where a drawing fails, as on a replay of older rules, the moves are shown as they are. */
function orNothing<Value>(make: () => Value): Value | undefined {
  try {
    return make();
  } catch {
    return undefined;
  }
}

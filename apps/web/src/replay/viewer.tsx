// Needs neither a server nor a router, because `hilltop play` writes it into a file.
import type { PlayedGame } from "@hilltop/contract";
import type { Draw } from "@hilltop/games/drawing";
import { withoutMarks } from "@hilltop/games/marks";
import { type MouseEvent, type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { FEW_SEATS, formatNumber } from "../format.ts";
import { Code } from "../ui/card.tsx";
import { Controls, IconButton } from "./controls.tsx";
import { Crowd } from "./crowd.tsx";
import { filmOf, labelsOf, orNothing, type ViewedSeat } from "./film.ts";
import { failureOf, marksOf } from "./overlays.ts";
import { usePlayback, usePlaybackKeys } from "./playback.ts";
import { Scene } from "./scene.tsx";
import { SeatPanel } from "./seat-panel.tsx";
import { StandingChart } from "./standing-chart.tsx";
import { faultsOf, leadOf, resultOf } from "./story.ts";

export interface ViewedGame extends Pick<PlayedGame, "setup" | "moves"> {
  seats: ViewedSeat[];
}

export interface ViewerProps<Game extends ViewedGame = ViewedGame> {
  game: Game;
  draw: Draw | undefined;
  /** By default it opens at the first fault, and without one plays from the start. */
  startAt?: number;
  startViewpoint?: number;
  /** Whether the keys work anywhere on the page, or only while the viewer has the focus. */
  hasPageKeys?: boolean;
  /** With this, nothing gives the result away until the replay has reached its end. It is called then. */
  onEnd?(): void;
  tools?(move: number, viewpoint: number): ReactNode;
}

export function Viewer({
  game,
  draw,
  startAt,
  startViewpoint = 0,
  hasPageKeys = false,
  onEnd,
  tools,
}: ViewerProps) {
  const { seats, moves } = game;
  const film = useMemo(() => filmOf(game, draw), [game, draw]);
  const labels = useMemo(() => labelsOf(seats), [seats]);
  const faults = seats.flatMap(({ fault }) => (fault ? [fault.move] : []));
  const playback = usePlayback(
    moves?.length ?? 0,
    startAt ?? (faults.length > 0 && !onEnd ? Math.min(...faults) : undefined),
  );
  const { move, length } = playback;
  const isSecret = !!onEnd && move < length;
  useEffect(() => (isSecret ? undefined : onEnd?.()));
  const [viewpoint, setViewpoint] = useState(film?.viewpoints?.[startViewpoint] ? startViewpoint : 0);
  const root = useRef<HTMLDivElement>(null);
  usePlaybackKeys(playback, hasPageKeys ? undefined : root);
  const frame = useMemo(() => orNothing(() => film?.frame(move, viewpoint)), [film, move, viewpoint]);
  const ending = useMemo(() => orNothing(() => film?.frame(length, 0).caption), [film, length]);
  const standings = orNothing(() => film?.standing?.at(move)) ?? [];

  const isCrowd = seats.length > FEW_SEATS;
  const [chosen, choose] = useState(() => mostTelling(seats));
  const openSeats = [...seats.entries()].filter(([index]) => !isCrowd || index === chosen);
  const hasMarks = useMemo(() => seats.some(({ log = "" }) => withoutMarks(log) !== log), [seats]);
  const [showsMarks, showMarks] = useState(true);
  const overlay = orNothing(
    () =>
      film && [
        ...(showsMarks
          ? openSeats.flatMap(([index, seat]) => marksOf(film, seat, index, playback, viewpoint))
          : []),
        ...seats.flatMap((seat) => failureOf(film, seat, move, viewpoint)),
      ],
  );

  // A button that was clicked would keep the focus, and with it the space bar.
  const takeFocus = ({ detail, target }: MouseEvent): void => {
    if (detail > 0 && !(target as Element).closest("select, textarea"))
      root.current?.focus({ preventScroll: true });
  };
  const toggleFullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : root.current?.requestFullscreen();

  return (
    <div className="viewer" ref={root} tabIndex={-1} onClickCapture={takeFocus}>
      <div className="card stage">
        {moves === null && <p className="state">This game's replay is not kept. Its result is.</p>}
        {film && frame && <Scene film={film} frame={frame} overlay={overlay} glideMs={playback.glideMs} />}
        {moves && !frame && (
          <Code label="The move">{JSON.stringify(move === 0 ? game.setup : moves[move - 1], null, 2)}</Code>
        )}
        {moves && (
          <>
            <p className="caption" aria-live={playback.isPlaying ? "off" : "polite"}>
              {frame?.caption} <strong className="failing">{faultsOf(seats, move).join(" ")}</strong>
            </p>
            {film?.standing && length > 1 && !isSecret && (
              <StandingChart standing={film.standing} playback={playback} />
            )}
            <Controls playback={playback}>
              {hasMarks && (
                <label className="tick">
                  <input
                    type="checkbox"
                    checked={showsMarks}
                    onChange={({ target }) => showMarks(target.checked)}
                  />{" "}
                  Marks
                </label>
              )}
              {film?.viewpoints && (
                <select
                  aria-label="Viewpoint"
                  value={viewpoint}
                  onChange={({ target }) => setViewpoint(target.selectedIndex)}
                >
                  {[...film.viewpoints.entries()].map(([index, name]) => (
                    <option key={index} value={index}>
                      {name}
                    </option>
                  ))}
                </select>
              )}
              {document.fullscreenEnabled && <IconButton name="Full screen" onClick={toggleFullScreen} />}
              {tools?.(move, viewpoint)}
            </Controls>
          </>
        )}
      </div>
      <div className="stack">
        <dl className="card story">
          {film?.standing && standings.length > 0 && (
            <>
              <dt>At move {move}</dt>
              <dd className="lead">{leadOf(labels, film.standing.name, standings)}</dd>
            </>
          )}
          <dt>In the end</dt>
          {isSecret ? (
            <dd className="muted">Watch, and see.</dd>
          ) : (
            <dd>
              <strong>{resultOf(seats)}</strong> {faultsOf(seats).join(" ")}
              {!faults.includes(length) && <small>{ending}</small>}
            </dd>
          )}
        </dl>
        {isCrowd && (
          <Crowd
            labels={labels}
            values={move === length ? seats.map(({ score }) => score) : standings}
            order={[...seats.keys()].sort((a, b) =>
              move === length
                ? (seats[a]?.rank ?? 0) - (seats[b]?.rank ?? 0)
                : (standings[b] ?? 0) - (standings[a] ?? 0),
            )}
            chosen={chosen}
            onChoose={choose}
          />
        )}
        {openSeats.map(([index, seat]) => {
          const value = standings.length > 1 ? standings[index] : undefined;
          const standing =
            value === undefined ? undefined : `${film?.standing?.name}: ${formatNumber(value)}`;
          return (
            <SeatPanel
              key={index}
              seat={isSecret && move < (seat.fault?.move ?? 0) ? { ...seat, fault: null } : seat}
              index={index}
              playback={playback}
              standing={standing}
            />
          );
        })}
        {moves && (
          <p className="muted small keys">
            Space plays, ← and → step, Home and End jump, + and − set the speed. Ctrl and the wheel zoom, and
            dragging pans.
          </p>
        )}
      </div>
    </div>
  );
}

/** The seat to open first in a crowd: one whose log the viewer may read, and one with a fault before the rest. */
function mostTelling(seats: readonly ViewedSeat[]): number {
  const weights = seats.map(
    ({ log, fault, rank }) => 4 * Number(log !== undefined) + 2 * Number(!!fault) + Number(rank === 1),
  );
  return weights.indexOf(Math.max(...weights));
}

// Needs neither a server nor a router, because `hilltop play` writes it into a file.
import { coloursOf } from "@hilltop/contract/colours";
import { labelsOf, resultOf } from "@hilltop/contract/results";
import type { Draw } from "@hilltop/games/drawing";
import { legendOf, withoutMarks } from "@hilltop/games/marks";
import { type MouseEvent, type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { FEW_SEATS, formatNumber } from "../format.ts";
import { dotOf } from "./colours.ts";
import { Controls, IconButton } from "./controls.tsx";
import { Crowd } from "./crowd.tsx";
import { filmOf, orNothing, type ViewedGame, type ViewedSeat } from "./film.ts";
import { MoveList } from "./move-list.tsx";
import { failureOf, marksOf } from "./overlays.ts";
import { usePlayback, usePlaybackKeys } from "./playback.ts";
import { Scene } from "./scene.tsx";
import { SeatPanel } from "./seat-panel.tsx";
import { StandingChart } from "./standing-chart.tsx";
import { faultsOf, leadOf } from "./story.ts";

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
  const [labels, colours] = useMemo(() => [labelsOf(seats), coloursOf(seats)] as const, [seats]);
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
  // A game that an earlier release played has no reason, but its last caption may give one.
  const ending = useMemo(
    () => game.reason ?? orNothing(() => film?.frame(length, 0).caption),
    [game, film, length],
  );
  const standings = orNothing(() => film?.standing?.at(move)) ?? [];

  const isCrowd = seats.length > FEW_SEATS;
  const [chosen, choose] = useState(() => mostTelling(seats));
  const openSeats = [...seats.entries()]
    .filter(([index]) => !isCrowd || index === chosen)
    .sort(([, a], [, b]) => `${a.team}`.localeCompare(`${b.team}`));
  const marking = useMemo(() => seats.filter(({ log = "" }) => withoutMarks(log) !== log), [seats]);
  // Until the viewer says otherwise, only the marks of their own bots are drawn.
  const [wantsMarks, showMarks] = useState<boolean>();
  const marked = openSeats.filter(([, seat]) => marking.includes(seat) && (wantsMarks ?? !seat.isHouse));
  const marks = orNothing(
    () =>
      film &&
      marked.flatMap(([index, seat]) => marksOf(film, seat, colours[index] ?? "ink", playback, viewpoint)),
  );
  const overlay = orNothing(() => film && seats.flatMap((seat) => failureOf(film, seat, move, viewpoint)));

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
        {film && frame && (
          <Scene film={film} frame={frame} marks={marks} overlay={overlay} glideMs={playback.glideMs} />
        )}
        {moves && !frame && <MoveList game={game} colours={colours} move={move} />}
        {moves && (
          <>
            <Controls playback={playback}>
              {marking.length > 0 && (
                <label className="tick">
                  <input
                    type="checkbox"
                    checked={wantsMarks ?? marked.length > 0}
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
            <p className="caption" aria-live={playback.isPlaying ? "off" : "polite"}>
              {frame?.caption} <strong className="failing">{faultsOf(seats, move).join(" ")}</strong>
            </p>
            {marked.map(([index, { log = "" }]) => (
              <small key={index} className="dot" style={dotOf(colours[index])}>
                Marks of {labels[index]}:{" "}
                {legendOf(log) ?? "its own figures for cells, and its plans, as it logged them."}
              </small>
            ))}
            {film?.standing && length > 1 && !isSecret && (
              <StandingChart standing={film.standing} colours={colours} playback={playback} />
            )}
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
              {(game.reason || !faults.includes(length)) && <small>{ending}</small>}
            </dd>
          )}
        </dl>
        {isCrowd && (
          <Crowd
            labels={labels}
            colours={colours}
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
              colour={colours[index]}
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

import type { Colour, Film } from "@hilltop/games/drawing";
import { type PointerEvent, useMemo } from "react";
import { capitalise, formatNumber } from "../format.ts";
import { paintOf } from "./colours.ts";
import { orNothing } from "./film.ts";
import type { Playback } from "./playback.ts";

const MOST_SAMPLES = 250;

/** Each seat's standing over the whole game. Pressing or dragging on it goes to that move. */
export function StandingChart({
  standing,
  colours,
  playback,
}: {
  standing: NonNullable<Film["standing"]>;
  colours: readonly Colour[];
  playback: Playback;
}) {
  const { move, length, seek } = playback;
  const { lines, low, high } = useMemo(() => {
    const steps = Math.min(length, MOST_SAMPLES);
    const moves = Array.from({ length: steps + 1 }, (_, step) => Math.round((step * length) / steps));
    const samples = moves.map((each) => orNothing(() => standing.at(each)) ?? []);
    const [low, high] = [Math.min(0, ...samples.flat()), Math.max(1, ...samples.flat())];
    const lineOf = (seat: number) =>
      moves.map((each, step) => `${each},${(high - (samples[step]?.[seat] ?? 0)) / (high - low)}`);
    const lines = [...(samples[0] ?? []).keys()].map((seat) => (
      <polyline key={seat} points={lineOf(seat).join(" ")} stroke={paintOf(colours[seat])} />
    ));
    return { lines, low, high };
  }, [standing, colours, length]);
  const scrub = ({ buttons, clientX, currentTarget }: PointerEvent): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    if (buttons === 1) seek(Math.round((length * (clientX - left)) / width));
  };
  const label = `${capitalise(standing.name)} over the game, from ${formatNumber(low)} to ${formatNumber(high)}`;
  return (
    <div>
      <small aria-hidden="true">{label}</small>
      <svg
        className="standing"
        viewBox={`0 -0.04 ${length} 1.08`}
        preserveAspectRatio="none"
        role="img"
        aria-label={label}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          scrub(event);
        }}
        onPointerMove={scrub}
      >
        {lines}
        <path className="cursor" d={`M${move} -1V2`} />
      </svg>
    </div>
  );
}

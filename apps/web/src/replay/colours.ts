import type { Colour } from "@hilltop/games/drawing";
import type { CSSProperties } from "react";

/** The style sheet has a chosen colour for each of these first seats. */
const NAMED_SEATS = 10;
/** Hues that are this far apart never come back to one that has been used. */
const GOLDEN_ANGLE = 137.508;
const SHADES = [
  [0.48, 0.15],
  [0.62, 0.19],
  [0.72, 0.13],
  [0.55, 0.08],
] as const;

export function seatColour(seat: number): string {
  if (seat < NAMED_SEATS) return `var(--seat${seat})`;
  const [lightness, chroma] = SHADES[seat % SHADES.length] ?? SHADES[0];
  const shade = (lift: number) =>
    `oklch(${(lightness + lift).toFixed(2)} ${chroma} ${((seat * GOLDEN_ANGLE) % 360).toFixed(1)})`;
  return `light-dark(${shade(0)}, ${shade(0.12)})`;
}

export function paintOf(colour: Colour | undefined): string {
  if (!colour) return "none";
  return colour.startsWith("seat") ? seatColour(Number(colour.slice("seat".length))) : `var(--${colour})`;
}

/** For an element with the class `dot`. */
export const dotOf = (colour: Colour | undefined) => ({ "--seat": paintOf(colour) }) as CSSProperties;

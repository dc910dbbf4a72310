import type { Named } from "./results.ts";

/** The seats whose colours have these names, as the site's style sheet has them. */
const HUES: Record<string, number> = {
  orange: 0,
  blue: 1,
  green: 2,
  pink: 3,
  red: 4,
  teal: 5,
  purple: 6,
  brown: 8,
  grey: 9,
};

/** Each seat's colour. A team has one for all its seats: the one that it is named after, or else that of its first seat. */
export function coloursOf(seats: readonly Named[]): `seat${number}`[] {
  const hues = new Map(
    seats.map(({ team }) => [
      team,
      Object.hasOwn(HUES, `${team}`.toLowerCase()) ? HUES[`${team}`.toLowerCase()] : undefined,
    ]),
  );
  const areNamed = hues.values().every((hue) => hue !== undefined);
  return seats.map(({ team = null }, index): `seat${number}` => {
    if (team === null) return `seat${index}`;
    return `seat${areNamed ? (hues.get(team) as number) : seats.findIndex((seat) => seat.team === team)}`;
  });
}

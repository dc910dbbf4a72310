import type { Scene } from "./scenes.ts";
import { distance, type Point } from "./world.ts";

/** A character is about twice as tall as it is wide, and a map is 3 by 2. */
const [COLUMNS, ROWS] = [78, 26];

/** Ships are `a` to `d` by seat, and their planets `A` to `D`. `#` is an unowned planet, and `*` a wreck. */
export function makeChart({ ships, planets, wrecks }: Scene, width: number, height: number): string {
  const cells = Array.from({ length: COLUMNS * ROWS }, () => ".");
  const clamp = (share: number, count: number): number =>
    Math.max(0, Math.min(count - 1, Math.floor(share * count)));
  const cellOf = ({ x, y }: Point): number => clamp(y / height, ROWS) * COLUMNS + clamp(x / width, COLUMNS);
  const centreOf = (cell: number): Point => ({
    x: (((cell % COLUMNS) + 0.5) * width) / COLUMNS,
    y: ((Math.floor(cell / COLUMNS) + 0.5) * height) / ROWS,
  });

  for (const planet of planets) {
    const mark = planet.owner === null ? "#" : "ABCD".charAt(planet.owner);
    for (const cell of cells.keys())
      if (cell === cellOf(planet) || distance(centreOf(cell), planet) < planet.radius) cells[cell] = mark;
  }
  for (const wreck of wrecks) cells[cellOf(wreck)] = "*";
  for (const ship of ships) cells[cellOf(ship)] = "abcd".charAt(ship.owner);
  return Array.from({ length: ROWS }, (_, row) =>
    cells.slice(row * COLUMNS, (row + 1) * COLUMNS).join(""),
  ).join("\n");
}

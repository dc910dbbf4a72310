import type { Random } from "../random.ts";
import { distance, type HaliteMap, type Point } from "./world.ts";

type Body = Point & { radius: number };

const PLANETS_PER_PLAYER = 6;
/** The room round a planet in which ships dock and spawn. */
const MARGIN = 4;
/** The first rings can leave no room for the rest. Then the map is begun again. */
const RINGS_TO_TRY = 2000;

/** A map that is mirrored about both its axes, so that no start is better than another. */
export function generateMap(players: 2 | 4, random: Random, width = 24 * random.int(10, 16)): HaliteMap {
  const height = (2 * width) / 3;
  const between = (low: number, high: number): number => low + (high - low) * random.next();
  const ring = (count: number, radius: number, across: number, down: number): Body[] =>
    Array.from({ length: count }, (_, index) => {
      const angle = (2 * Math.PI * (index + 0.5)) / count;
      return { x: width / 2 + across * Math.cos(angle), y: height / 2 + down * Math.sin(angle), radius };
    });

  // biome-ignore format: a layout a line
  const quarters = players === 4 ? [[1, 1], [3, 1], [1, 3], [3, 3]] : random.pick([[[1, 2], [3, 2]], [[2, 1], [2, 3]]]);
  const starts = quarters.map(([x = 0, y = 0]) => ({ x: (x * width) / 4, y: (y * height) / 4, radius: 0 }));
  const ships = starts.flatMap(({ x, y }, owner) =>
    [0, -3, 3].map((offset) => ({ owner, x, y: y + offset })),
  );

  const scale = Math.sqrt(height);
  const gap = (a: Body, b: Body): number => distance(a, b) - a.radius - MARGIN - b.radius;
  const isInside = ({ x, y, radius }: Body): boolean =>
    Math.min(x, y, width - x, height - y) > radius + MARGIN;
  for (;;) {
    const core = between(scale / 3, scale / 2);
    const planets = ring(4, core, 2 * core + 1, 2 * core + 1);
    for (let tries = 0; tries < RINGS_TO_TRY; tries++) {
      const next = ring(
        random.pick([4, 6]),
        between(4, scale),
        between(0, width / 2),
        between(0, height / 2),
      );
      const fits = (planet: Body): boolean =>
        isInside(planet) &&
        [...planets, ...starts].every((other) => gap(planet, other) > scale / 1.5) &&
        next.every((other) => other === planet || gap(planet, other) > 5);
      if (next.every(fits)) planets.push(...next);
      if (planets.length >= PLANETS_PER_PLAYER * players) return { width, height, players, planets, ships };
    }
  }
}

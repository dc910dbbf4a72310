import { expect, test } from "vitest";
import { makeRandom } from "../random.ts";
import { generateMap } from "./generate.ts";
import { playTurn } from "./turn.ts";
import { distance, startingWorld } from "./world.ts";

test.each([2, 4])("maps for %i follow their seed, and are roomy and fair", (players) => {
  for (let seed = 0; seed < 30; seed++) {
    const map = generateMap(players, makeRandom(`${seed}`));
    expect(generateMap(players, makeRandom(`${seed}`))).toEqual(map);
    const { planets, ships } = map;
    expect(planets.length).toBeGreaterThanOrEqual(6 * players);
    expect(
      planets.filter((a) => planets.some((b) => a !== b && distance(a, b) <= a.radius + b.radius)),
    ).toEqual([]);

    const outlook = (owner) => {
      const start = ships.find((ship) => ship.owner === owner);
      return planets.map((planet) => distance(start, planet) - planet.radius).sort((a, b) => a - b);
    };
    for (let owner = 1; owner < players; owner++)
      expect(outlook(owner)).toEqual(outlook(0).map((gap) => expect.closeTo(gap, 6)));

    const world = startingWorld(map);
    playTurn(world, []);
    expect(world.ships.map(({ health }) => health)).toEqual(Array(3 * players).fill(255));
  }
});

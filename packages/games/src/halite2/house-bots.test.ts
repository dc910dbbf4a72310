import { expect, test } from "vitest";
import { houseBot, playHere, winRate } from "../testing.ts";
import { readAnswer } from "./answers.ts";
import { halite2 } from "./game.ts";
import { takeTurn as admiral } from "./house/admiral.ts";
import { makeMove, openingOf, playMove } from "./replay.ts";
import { sharedView } from "./view.ts";
import { distance, startingWorld } from "./world.ts";

/** Ships are `[owner, x, y]` and planets `[x, y]`, on a map of 240 × 160. The view is player 0's. */
function viewOf(players, fleets, places) {
  const ships = fleets.map(([owner, x, y]) => ({ owner, x, y }));
  const planets = places.map(([x, y]) => ({ x, y, radius: 3 }));
  return { me: 0, ...sharedView(startingWorld({ width: 240, height: 160, players, ships, planets })) };
}

function dock(view, ship, planet) {
  Object.assign(view.ships[ship], { status: "docked", planet });
  Object.assign(view.planets[planet], { owner: view.ships[ship].owner, ships: [ship] });
  return view;
}

/** Which way the admiral sends ship 0. */
function courseOf(view) {
  const [, , , angle] = admiral(view).find(([kind, ship]) => kind === "t" && ship === 0);
  return Math.cos((angle * Math.PI) / 180) > 0 ? "east" : "west";
}

test("the admiral beats the settler in at least 70% of 50 games", async () => {
  expect(await winRate(halite2, ["Admiral", "Settler"], 50)).toBeGreaterThanOrEqual(0.7);
});

// biome-ignore format: a case a line
test.each([
  ["takes the nearer planet", viewOf(2, [[0, 70, 80], [1, 230, 10]], [[35, 80], [100, 80]]), "east"],
  ["prefers an outer one with four players", viewOf(4, [[0, 70, 80], [1, 230, 10]], [[35, 80], [100, 80]]), "west"],
  ["passes a full one by", dock(viewOf(2, [[0, 70, 80], [0, 105, 80], [1, 230, 10]], [[35, 80], [100, 80]]), 1, 1), "west"],
  ["returns to a full one under threat", dock(viewOf(2, [[0, 70, 80], [0, 105, 80], [1, 115, 80]], [[35, 80], [100, 80]]), 1, 1), "east"],
  ["fights two against one", viewOf(2, [[0, 70, 80], [0, 70, 84], [1, 80, 80]], [[20, 80]]), "east"],
  ["flees one against two", viewOf(2, [[0, 70, 80], [1, 80, 84], [1, 80, 80]], [[120, 80]]), "west"],
])("the admiral %s", (_name, view, course) => {
  expect(courseOf(view)).toBe(course);
});

test.each(["Settler", "Admiral"])("the %s fills the map without one crash", async (name) => {
  // A ship that dies without having been shot at has crashed.
  const { replay } = await playHere(halite2, [houseBot(halite2, name, "s"), () => []], { seed: "traffic" });
  const world = openingOf(replay.setup);
  const [targets, crashed] = [new Set(), []];
  world.witness = {
    fired: (_ship, target) => targets.add(target),
    destroyed: (body) => targets.has(body) || crashed.push(body),
  };
  for (const move of replay.moves) playMove(world, move);
  expect(world.players[0].produced).toBeGreaterThan(20);
  expect(crashed).toEqual([]);
});

test.each([
  ["hides a ship in a corner when a game of four is lost", 30, true],
  ["hides none while it has a chance", 5, false],
])("the admiral %s", (_name, leadingFleet, hides) => {
  const armada = Array.from({ length: leadingFleet }, (_, index) => ({
    owner: 1,
    x: 230,
    y: 20 + 3 * index,
  }));
  const fleets = [60, 64, 68].map((x) => ({ owner: 0, x, y: 40 }));
  const ships = [...fleets, ...armada, { owner: 2, x: 120, y: 150 }];
  const planets = [80, 160].map((x) => ({ x, y: 40, radius: 9 }));
  const world = startingWorld({ width: 240, height: 160, players: 4, ships, planets });
  while (world.turn < 15) {
    const orders = admiral({ me: 0, ...sharedView(world) });
    playMove(world, makeMove(world, [readAnswer(orders)]));
  }
  const cornered = world.ships.filter((ship) => distance(ship, { x: 0, y: 0 }) < 3);
  expect(cornered.map(({ owner }) => owner)).toEqual(hides ? [0] : []);
});

import type { Command } from "@hilltop/games/halite2/commands";
import { generateMap } from "@hilltop/games/halite2/generate";
import { playTurn } from "@hilltop/games/halite2/turn";
import { addShip, distance, MAX_THRUST, startingWorld, type World } from "@hilltop/games/halite2/world";
import { makeRandom, type Random } from "@hilltop/games/random";

const SHIPS = 150;
const [WARM_UP_TURNS, TIMED_TURNS] = [500, 4000];

/**
 * The rules alone, on the smallest four-player map, where ships meet most often. Every turn has 150 ships at
 * full thrust: those that are shot or crash are replaced, off the clock.
 */
export function haliteTurnsPerSecond(): number {
  const random = makeRandom("halite2 engine");
  const map = generateMap(4, random, 240);
  const world = startingWorld(map);
  let elapsedMs = 0;
  for (let turn = -WARM_UP_TURNS; turn < TIMED_TURNS; turn++) {
    // Crashes would wear the planets away, and leave the engine less to do.
    world.planets = startingWorld(map).planets;
    reinforce(world, random);
    const replies = world.players.map((_, player) => scatter(world, player, random));
    const start = performance.now();
    playTurn(world, replies);
    if (turn >= 0) elapsedMs += performance.now() - start;
  }
  return (1000 * TIMED_TURNS) / elapsedMs;
}

function reinforce(world: World, random: Random): void {
  while (world.ships.length < SHIPS) {
    const place = { x: world.width * random.next(), y: world.height * random.next() };
    if (world.planets.every((planet) => distance(planet, place) > planet.radius + 1))
      addShip(world, world.nextShipId % world.players.length, place);
  }
}

function scatter({ ships }: World, player: number, random: Random): Command[] {
  return ships
    .filter(({ owner }) => owner === player)
    .map(({ id }) => ({ kind: "thrust", ship: id, thrust: MAX_THRUST, angle: random.int(0, 359) }));
}

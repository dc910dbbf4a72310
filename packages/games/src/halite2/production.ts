import {
  addShip,
  DOCKED,
  distance,
  isOnMap,
  type Planet,
  type Point,
  playerOf,
  type World,
} from "./world.ts";

const PRODUCTION_PER_SHIP = 6;
const SHIP_COST = 72;
const OFFSETS = [-2, -1, 0, 1, 2];
/** Candidates that are this close to equally good count as equal, and the first wins. */
const EPSILON = 1e-9;

export function produce(world: World): void {
  for (const planet of world.planets) {
    const workers = planet.ships.filter(({ status }) => status === DOCKED).length;
    if (planet.owner === null || workers === 0) continue;
    planet.stored += PRODUCTION_PER_SHIP * workers;
    while (planet.stored >= SHIP_COST) {
      const berth = findBerth(world, planet);
      if (!berth) break;
      planet.stored -= SHIP_COST;
      addShip(world, planet.owner, berth);
      playerOf(world, planet.owner).produced++;
    }
  }
}

/** The free place beside a planet that is nearest the middle of the map. */
function findBerth(world: World, planet: Planet): Point | undefined {
  const middle = { x: world.width / 2, y: world.height / 2 };
  const isFree = (place: Point): boolean =>
    isOnMap(world, place) &&
    world.ships.every((ship) => distance(ship, place) > 2) &&
    world.planets.every((other) => distance(other, place) > other.radius + 1.5);

  let best: Point | undefined;
  for (const dx of OFFSETS) {
    for (const dy of OFFSETS) {
      // The direction of the offset, which is +x for none. See headings.ts for why this has no trigonometry.
      const length = Math.sqrt(dx * dx + dy * dy);
      const place = {
        x: planet.x + dx + planet.radius * (length === 0 ? 1 : dx / length),
        y: planet.y + dy + planet.radius * (length === 0 ? 0 : dy / length),
      };
      if ((!best || distance(place, middle) < distance(best, middle) - EPSILON) && isFree(place))
        best = place;
    }
  }
  return best;
}

import { countCutoff } from "./ending.ts";
import type { Offset, Square } from "./grid.ts";
import type { Piece } from "./map.ts";
import type { Orders } from "./orders.ts";
import { addAnt, chargeHill, type Hill, NOBODY, playerOf, standingHills, type World } from "./world.ts";

/** The two things in a turn that are left to chance. A recording can stand in for both. */
export interface Chance {
  /** Puts hills in the order in which they spawn when they are otherwise equal. */
  orderHills(hills: Hill[]): Hill[];
  newFood(world: World): Square[];
}

/** Plays everyone's orders at once, and returns the ants that were spawned. */
export function playTurn(world: World, orders: readonly Orders[], chance: Chance): Piece[] {
  world.turn++;
  world.dead = [];
  move(world, orders);
  battle(world);
  const hillsWithDeaths = standingHills(world).filter((hill) =>
    world.dead.some(({ square }) => square === hill.square),
  );
  raze(world);
  const spawned = spawn(world, chance);
  gather(world);
  for (const square of chance.newFood(world)) world.food.add(square);
  countCutoff(world, hillsWithDeaths);
  return spawned;
}

function move(world: World, orders: readonly Orders[]): void {
  const { ants, owners } = world;
  for (const ant of ants) {
    owners[ant.square] = NOBODY;
    ant.square = orders[ant.owner]?.get(ant.square) ?? ant.square;
  }
  const crowded = new Set<Square>();
  for (const { square, owner } of ants) {
    if (owners[square] !== NOBODY) crowded.add(square);
    owners[square] = owner;
  }
  kill(world, crowded);
}

/** An ant dies if one of the enemies in its range is no more distracted than it is. */
function battle(world: World): void {
  const enemies = new Map<Square, Square[]>();
  for (const { square, owner } of world.ants) {
    const near = antsNear(world, square, world.reach.attack).filter((other) => world.owners[other] !== owner);
    if (near.length > 0) enemies.set(square, near);
  }
  const losers = [...enemies].filter(([, near]) =>
    near.some((other) => (enemies.get(other)?.length ?? 0) <= near.length),
  );
  kill(world, new Set(losers.map(([square]) => square)));
}

function raze(world: World): void {
  for (const hill of standingHills(world)) {
    const visitor = world.owners[hill.square] as number;
    if (visitor === hill.owner) hill.touched = world.turn;
    else if (visitor !== NOBODY) {
      hill.isRazed = true;
      playerOf(world, visitor).score += 2;
      chargeHill(world, hill);
      world.cutoff.count = 0;
    }
  }
}

function spawn(world: World, chance: Chance): Piece[] {
  const spawned: Piece[] = [];
  for (const hill of chance.orderHills(standingHills(world)).toSorted((a, b) => a.touched - b.touched)) {
    const player = playerOf(world, hill.owner);
    if (player.hive === 0 || world.owners[hill.square] !== NOBODY) continue;
    player.hive--;
    hill.touched = world.turn;
    addAnt(world, hill);
    spawned.push({ square: hill.square, owner: hill.owner });
  }
  return spawned;
}

function gather(world: World): void {
  for (const square of world.food) {
    const [first, ...others] = antsNear(world, square, world.reach.spawn).map(
      (ant) => world.owners[ant] as number,
    );
    if (first === undefined) continue;
    world.food.delete(square);
    if (others.every((owner) => owner === first)) playerOf(world, first).hive++;
  }
}

function antsNear({ map: { grid }, owners }: World, centre: Square, reach: readonly Offset[]): Square[] {
  const row = grid.rowOf(centre);
  const col = grid.colOf(centre);
  const found: Square[] = [];
  for (const offset of reach) {
    const square = grid.at(row + offset[0], col + offset[1]);
    if (owners[square] !== NOBODY) found.push(square);
  }
  return found;
}

function kill(world: World, squares: ReadonlySet<Square>): void {
  if (squares.size === 0) return;
  world.dead.push(...world.ants.filter(({ square }) => squares.has(square)));
  world.ants = world.ants.filter(({ square }) => !squares.has(square));
  for (const square of squares) world.owners[square] = NOBODY;
}

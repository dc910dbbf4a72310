export const SHIP_RADIUS = 0.5;
export const SHIP_HEALTH = 255;
export const PLANET_HEALTH_PER_RADIUS = 255;
export const MAX_THRUST = 7;
export const WEAPON_DAMAGE = 64;
/** Between the centres of two ships. */
export const WEAPON_REACH = 6;
/** From a planet's surface to a ship's centre. */
export const DOCKING_REACH = 4.5;
export const DOCKING_TURNS = 5;

/** As the protocol numbers them. */
export const [UNDOCKED, DOCKING, DOCKED, UNDOCKING] = [0, 1, 2, 3] as const;

const MAX_TURNS = 300;

export type Point = { x: number; y: number };

/** Dead at 0 health. The dead leave the world's lists at the end of the step that killed them. */
export interface Ship extends Point {
  readonly id: number;
  readonly owner: number;
  health: number;
  status: 0 | 1 | 2 | 3;
  planet: Planet | null;
  progress: number;
  /** These three last one turn. */
  vx: number;
  vy: number;
  hasFired: boolean;
}

export interface Planet extends Point {
  readonly id: number;
  readonly radius: number;
  readonly spots: number;
  health: number;
  owner: number | null;
  stored: number;
  /** Those that are docking, docked or undocking. */
  ships: Ship[];
}

export interface Player {
  /** The turn on which it went out. */
  outAt: number | null;
  produced: number;
  damage: number;
}

/** Told what a position doesn't show afterwards. */
export interface Witness {
  fired(ship: Ship, target: Ship): void;
  destroyed(body: Ship | Planet): void;
}

/** A game in progress. The rules change it in place. Ships and planets are in the order of their ids. */
export interface World {
  readonly width: number;
  readonly height: number;
  readonly players: Player[];
  readonly lastTurn: number;
  turn: number;
  /** How far the turn has got, from 0 to 1. */
  time: number;
  witness?: Witness;
  nextShipId: number;
  ships: Ship[];
  planets: Planet[];
}

export type HaliteMap = {
  width: number;
  height: number;
  players: number;
  planets: readonly (Point & { radius: number })[];
  ships: readonly (Point & { owner: number })[];
};

export function startingWorld({ width, height, ...map }: HaliteMap, turns = MAX_TURNS): World {
  const planets = map.planets.map(({ x, y, radius }, id): Planet => {
    return {
      id,
      x,
      y,
      radius,
      spots: Math.ceil(radius / 3),
      health: Math.floor(PLANET_HEALTH_PER_RADIUS * radius),
      owner: null,
      stored: 0,
      ships: [],
    };
  });
  const players = Array.from(
    { length: map.players },
    (): Player => ({ outAt: null, produced: 0, damage: 0 }),
  );
  const lastTurn = Math.min(turns, 100 + Math.floor(Math.sqrt(width * height)));
  const world: World = {
    width,
    height,
    players,
    lastTurn,
    turn: 0,
    time: 0,
    nextShipId: 0,
    ships: [],
    planets,
  };
  for (const ship of map.ships) addShip(world, ship.owner, ship);
  return world;
}

export function addShip(world: World, owner: number, { x, y }: Point): void {
  const atRest = { vx: 0, vy: 0, hasFired: false };
  world.ships.push({
    id: world.nextShipId++,
    owner,
    x,
    y,
    health: SHIP_HEALTH,
    status: UNDOCKED,
    planet: null,
    progress: 0,
    ...atRest,
  });
}

export const playerOf = (world: World, index: number): Player => world.players[index] as Player;

/** Without `**` and `Math.hypot`, which JavaScript engines may round differently. */
export const distance = (a: Point, b: Point): number =>
  Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));

export const isOnMap = ({ width, height }: World, { x, y }: Point): boolean =>
  x >= 0 && x < width && y >= 0 && y < height;

/** A planet that loses its last ship is unowned. */
export function release(ship: Ship): void {
  const { planet } = ship;
  Object.assign(ship, { status: UNDOCKED, planet: null, progress: 0 });
  if (!planet) return;
  planet.ships = planet.ships.filter((other) => other !== ship);
  if (planet.ships.length === 0) planet.owner = null;
}

export function clearDead(world: World): void {
  world.ships = world.ships.filter(({ health }) => health > 0);
  world.planets = world.planets.filter(({ health }) => health > 0);
}

import type { Offset, Square } from "./grid.ts";
import type { AntsMap, Piece } from "./map.ts";

export const NOBODY = -1;

export type Rules = {
  turns: number;
  viewRadius2: number;
  attackRadius2: number;
  spawnRadius2: number;
  cutoffPercent: number;
  cutoffTurn: number;
  scenario: boolean;
};

export interface Hill extends Piece {
  isRazed: boolean;
  /** Whether its owner has already lost a point for it. */
  isCharged: boolean;
  /** The last turn on which one of its owner's ants stood on it. */
  touched: number;
}

export interface Player {
  score: number;
  /** Food that is gathered and not yet spawned. */
  hive: number;
  isDropped: boolean;
}

/** A game in progress. The rules change it in place. */
export interface World {
  readonly map: AntsMap;
  readonly rules: Rules;
  readonly reach: { view: Offset[]; attack: Offset[]; spawn: Offset[] };
  turn: number;
  ants: Piece[];
  /** The owner of the ant on each square, or `NOBODY`. */
  readonly owners: Int8Array;
  /** The ants that died in the last turn. */
  dead: Piece[];
  readonly food: Set<Square>;
  readonly hills: Hill[];
  readonly players: Player[];
  /** Who has held most of the population, and for how many turns. */
  cutoff: { leader: number | "food" | null; count: number };
}

export function startingWorld(map: AntsMap, rules: Rules): World {
  const { grid } = map;
  const score = map.hills.filter(({ owner }) => owner === 0).length;
  const world: World = {
    map,
    rules,
    reach: {
      view: grid.disc(rules.viewRadius2),
      attack: grid.disc(rules.attackRadius2),
      spawn: grid.disc(rules.spawnRadius2),
    },
    turn: 0,
    ants: [],
    owners: new Int8Array(grid.size).fill(NOBODY),
    dead: [],
    food: new Set(rules.scenario ? map.food : []),
    hills: map.hills.map((hill) => ({ ...hill, isRazed: false, isCharged: false, touched: 0 })),
    players: Array.from({ length: map.players }, () => ({ score, hive: 0, isDropped: false })),
    cutoff: { leader: null, count: 0 },
  };
  for (const ant of rules.scenario && map.ants.length > 0 ? map.ants : map.hills) addAnt(world, ant);
  return world;
}

export function addAnt(world: World, { square, owner }: Piece): void {
  world.ants.push({ square, owner });
  world.owners[square] = owner;
}

export const playerOf = (world: World, index: number): Player => world.players[index] as Player;

export const standingHills = (world: World): Hill[] => world.hills.filter(({ isRazed }) => !isRazed);

export function isAlive(world: World, player: number): boolean {
  return !playerOf(world, player).isDropped && world.ants.some(({ owner }) => owner === player);
}

/** A hill costs its owner one point, once. */
export function chargeHill(world: World, hill: Hill): void {
  if (!hill.isCharged) playerOf(world, hill.owner).score--;
  hill.isCharged = true;
}

/** For a bot that has timed out or exited. Its ants stay on the board. */
export function dropPlayer(world: World, player: number): void {
  playerOf(world, player).isDropped = true;
  for (const hill of world.hills) if (hill.owner === player) chargeHill(world, hill);
}

// The drawing imports this, so it must import nothing of Node.
import type { Replay } from "../types.ts";
import { type Ending, endingOf, rewardSurvivor } from "./ending.ts";
import type { Grid, Square } from "./grid.ts";
import { makeMap, type Piece, parseMap } from "./map.ts";
import { DIRECTIONS, type Orders } from "./orders.ts";
import { playTurn } from "./turn.ts";
import { dropPlayer, type Rules, startingWorld, type World } from "./world.ts";

const STAY = "-";

export type Setup = {
  /** A map file. */
  map: string;
  rules: Rules;
  food: Square[];
  /** The players that failed on turn 0. */
  drops: number[];
};

/** One turn. Empty lists are left out. */
export type Move = {
  /** One character for each ant, in the order of their squares: its direction, or `-` if it stays. */
  orders: string;
  food?: Square[];
  spawns?: Square[];
  drops?: number[];
};

interface Turn {
  /** Where the ants stood before it, as `antSquares` gives them. */
  ants: Square[];
  orders: readonly Orders[];
  food: Square[];
  spawned: Piece[];
  drops: number[];
}

export const antSquares = ({ ants }: World): Square[] =>
  ants.map(({ square }) => square).sort((a, b) => a - b);

export function makeSetup({ map, rules, food }: World, drops: number[]): Setup {
  return { map: makeMap(map), rules, food: [...food], drops };
}

export function makeMove(grid: Grid, { ants, orders, food, spawned, drops }: Turn): Move {
  const targets = new Map(orders.flatMap((each) => [...each]));
  const steps = [...DIRECTIONS];
  const letterOf = (from: Square): string =>
    steps.find(([, step]) => grid.shift(from, step) === targets.get(from))?.[0] ?? STAY;
  return {
    orders: ants.map(letterOf).join(""),
    ...(food.length > 0 && { food }),
    ...(spawned.length > 0 && { spawns: spawned.map(({ square }) => square) }),
    ...(drops.length > 0 && { drops }),
  };
}

/**
 * Plays a replay through the rules, and returns the last position. `visit` is shown every position from the
 * start on; the last one comes with its ending, and with its scores settled.
 */
export function playBack(
  replay: Replay,
  visit: (world: World, ending: Ending | null) => void = () => {},
): World {
  const setup = replay.setup as Setup;
  const world = startingWorld(parseMap(setup.map), setup.rules);
  for (const square of setup.food) world.food.add(square);
  for (const player of setup.drops) dropPlayer(world, player);
  for (const move of replay.moves as Move[]) {
    visit(world, null);
    playMove(world, move);
  }
  const ending = endingOf(world);
  rewardSurvivor(world);
  visit(world, ending);
  return world;
}

function playMove(world: World, { orders: letters, food = [], spawns = [], drops = [] }: Move): void {
  const ants = antSquares(world);
  if (letters.length !== ants.length)
    throw new Error(
      `Turn ${world.turn + 1} of the replay has ${letters.length} orders for ${ants.length} ants.`,
    );
  for (const player of drops) dropPlayer(world, player);
  const orders: Orders = new Map();
  for (const [index, from] of ants.entries()) {
    const step = DIRECTIONS.get(letters.charAt(index));
    if (step) orders.set(from, world.map.grid.shift(from, step));
  }
  const lateness = ({ square }: Piece): number => Number(!spawns.includes(square));
  playTurn(
    world,
    world.players.map(() => orders),
    { orderHills: (hills) => hills.toSorted((a, b) => lateness(a) - lateness(b)), newFood: () => food },
  );
}

export function rescore(replay: Replay): number[] {
  const world = playBack(replay, (now, ending) => {
    if (now.turn === replay.moves.length && !ending) throw new Error("The replay ends before the game does.");
  });
  return world.players.map(({ score }) => score);
}

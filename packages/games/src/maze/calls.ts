// The rules of each call that costs ticks.
import type { Random } from "../random.ts";
import type { Json } from "../types.ts";
import { emptyField, entityAt, type Farm } from "./farm.ts";
import { carveMaze, contains, isOpen, isSame, type Maze, reuseMaze, STEPS, stepFrom } from "./maze.ts";
import { type CallName, Directions, Entities, Items, TICKS_PER_SECOND, Unlocks } from "./names.ts";
import type { Options } from "./options.ts";

export const [QUERY_TICKS, ACTION_TICKS] = [1, 200];

const DIRECTIONS = Object.values(Directions);
const ENTITIES = Object.values(Entities);
const ITEMS = Object.values(Items);
const UNLOCKS = Object.values(Unlocks);

export class BadArgument extends Error {}

export interface Rules {
  options: Options;
  /** Two streams, so that calling `random()` changes no maze. */
  chance: { mazes: Random; bot: Random };
}

export interface Effect {
  ticks: number;
  value: Json;
  changes?: Partial<Farm>;
}

type Call = (farm: Farm, args: readonly unknown[], rules: Rules) => Effect;

const answer = (value: Json): Effect => ({ ticks: QUERY_TICKS, value });
const done = (changes: Partial<Farm>, value: Json = true): Effect => ({
  ticks: ACTION_TICKS,
  value,
  changes,
});
const FAILED = answer(false);
const A_SECOND: Effect = { ticks: TICKS_PER_SECOND, value: null };

export const CALLS: Record<CallName, Call> = {
  move(farm, [direction]) {
    const step = STEPS[oneOf(DIRECTIONS, direction)];
    if (farm.maze && !isOpen(farm.maze, farm.drone, step)) return FAILED;
    const [x, y] = stepFrom(farm.drone, step);
    return done({ drone: [(x + farm.size) % farm.size, (y + farm.size) % farm.size] });
  },
  can_move({ maze, drone }, [direction]) {
    const step = STEPS[oneOf(DIRECTIONS, direction)];
    return answer(!maze || isOpen(maze, drone, step));
  },
  get_pos_x: ({ drone }) => answer(drone[0]),
  get_pos_y: ({ drone }) => answer(drone[1]),
  get_world_size: ({ size }) => answer(size),
  get_entity_type: (farm) => answer(entityAt(farm, farm.drone)),
  measure: ({ maze }) => answer(maze?.treasure ?? null),
  plant(farm, [entity]) {
    const isPlantable = oneOf(ENTITIES, entity) === Entities.Bush && !entityAt(farm, farm.drone);
    return isPlantable ? done({ bushes: [...farm.bushes, farm.drone] }) : FAILED;
  },
  use_item(farm, [item, n], rules) {
    const [used, amount] = [oneOf(ITEMS, item), numberOf(n ?? 1)];
    return used === Items.Weird_Substance ? useSubstance(farm, amount, rules) : FAILED;
  },
  harvest(farm, _, { options }) {
    const { maze, drone, bushes, gold } = farm;
    if (maze)
      return done({ maze: null, gold: gold + (isSame(drone, maze.treasure) ? worthOf(maze, options) : 0) });
    return entityAt(farm, drone) ? done({ bushes: bushes.filter((bush) => !isSame(bush, drone)) }) : FAILED;
  },
  can_harvest(farm) {
    const entity = entityAt(farm, farm.drone);
    return answer(entity === Entities.Bush || entity === Entities.Treasure);
  },
  num_items({ gold, substance }, [item]) {
    const stock: Record<string, number> = { [Items.Gold]: gold, [Items.Weird_Substance]: substance };
    return answer(stock[oneOf(ITEMS, item)] ?? 0);
  },
  num_unlocked: (_, [unlock], { options }) => answer(oneOf(UNLOCKS, unlock) && options.level),
  set_world_size(_, [size], { options }) {
    const wanted = Math.floor(numberOf(size));
    return done(emptyField(wanted < 3 ? options.size : Math.min(wanted, options.size)), null);
  },
  clear: ({ size }) => done(emptyField(size), null),
  random: (_, __, { chance }) => answer(chance.bot.next()),
  print: () => A_SECOND,
  do_a_flip: () => A_SECOND,
};

const multiplierOf = ({ level }: Options): number => 2 ** (level - 1);
const worthOf = ({ side }: Maze, options: Options): number => side * side * multiplierOf(options);

function useSubstance(farm: Farm, amount: number, { options, chance }: Rules): Effect {
  const { maze, drone } = farm;
  const side = maze?.side ?? Math.min(farm.size, Math.floor(amount / multiplierOf(options)));
  const cost = side * multiplierOf(options);
  const substance = farm.substance - cost;
  if (side < 1 || amount < cost || substance < 0) return FAILED;
  if (maze) {
    if (!isSame(drone, maze.treasure) || maze.reuses >= options.reuses) return FAILED;
    return done({ substance, gold: farm.gold + worthOf(maze, options), maze: reuseMaze(maze, chance.mazes) });
  }
  if (entityAt(farm, drone) !== Entities.Bush) return FAILED;
  const carved = carveMaze(side, drone, farm.size, chance.mazes);
  return done({ substance, maze: carved, bushes: farm.bushes.filter((bush) => !contains(carved, bush)) });
}

function oneOf<Member extends string>(all: readonly Member[], value: unknown): Member {
  if (all.includes(value as Member)) return value as Member;
  return refuse(all.length > 4 ? `${all.slice(0, 2).join(", ")} or the like` : all.join(" or "), value);
}

function numberOf(value: unknown): number {
  return typeof value === "number" ? value : refuse("a number", value);
}

function refuse(expected: string, value: unknown): never {
  throw new BadArgument(`expects ${expected}, and got ${JSON.stringify(value)?.slice(0, 60) ?? "nothing"}`);
}

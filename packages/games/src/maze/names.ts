// The names that the kit and the referee share.

const members = <Space extends string, Name extends string>(space: Space, names: Name[]) =>
  Object.fromEntries(names.map((name) => [name, `${space}.${name}`])) as Record<Name, `${Space}.${Name}`>;

export const Directions = { North: "North", East: "East", South: "South", West: "West" } as const;

/** Only the first three ever appear. The rest are there so that a program which names them still runs. */
export const Entities = members("Entities", [
  ...(["Bush", "Hedge", "Treasure"] as const),
  ...(["Grass", "Tree", "Carrot", "Pumpkin", "Sunflower", "Cactus"] as const),
]);

/** A drone has only the first two. */
export const Items = members("Items", [
  ...(["Gold", "Weird_Substance"] as const),
  ...(["Hay", "Wood", "Carrot", "Pumpkin", "Cactus", "Water", "Fertilizer", "Power"] as const),
]);

export const Unlocks = members("Unlocks", ["Mazes"]);

export const TICKS_PER_SECOND = 400;

/** The calls that cost ticks, with their parameters. */
export const PARAMS = {
  move: ["direction"],
  can_move: ["direction"],
  get_pos_x: [],
  get_pos_y: [],
  get_world_size: [],
  get_entity_type: [],
  measure: [],
  plant: ["entity"],
  use_item: ["item", "n"],
  harvest: [],
  can_harvest: [],
  num_items: ["item"],
  num_unlocked: ["unlock"],
  set_world_size: ["size"],
  clear: [],
  random: [],
  print: [],
  do_a_flip: [],
};

export type CallName = keyof typeof PARAMS;
export type Request = [name: CallName, ...args: unknown[]];
export type Reply = [ticks: number, value: unknown, refusal?: string];

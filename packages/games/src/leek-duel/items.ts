import * as ids from "./constants.ts";

export interface Item {
  id: number;
  name: string;
  /** In TP. */
  cost: number;
  range: readonly [min: number, max: number];
  /** Its amount is `base + spread·u`, for a roll `u` in [0, 1). */
  effect: readonly [type: number, base: number, spread: number];
  /** How many times the effect is applied, if more than once. */
  hits?: number;
  /** How long the effect lasts. A lasting effect never takes hold of an enemy. */
  turns?: number;
  usesPerTurn?: number;
  cooldown?: number;
  needsLine?: boolean;
  needsNoSight?: boolean;
  isBeam?: boolean;
}

/** Any value may be looked up. */
export type Items = ReadonlyMap<unknown, Item>;

const byId = (items: Item[]): Items => new Map(items.map((item) => [item.id, item]));

// biome-ignore format: a table
export const WEAPONS = byId([
  { id: ids.WEAPON_PISTOL, name: "pistol", cost: 3, range: [1, 7], effect: [ids.EFFECT_DAMAGE, 15, 5], usesPerTurn: 4 },
  { id: ids.WEAPON_MACHINE_GUN, name: "machine gun", cost: 4, range: [1, 6], effect: [ids.EFFECT_DAMAGE, 10, 5], usesPerTurn: 3, needsLine: true, hits: 3 },
  { id: ids.WEAPON_MAGNUM, name: "magnum", cost: 5, range: [1, 8], effect: [ids.EFFECT_DAMAGE, 25, 15], usesPerTurn: 2 },
  { id: ids.WEAPON_LASER, name: "laser", cost: 6, range: [2, 9], effect: [ids.EFFECT_DAMAGE, 43, 16], usesPerTurn: 2, needsLine: true, isBeam: true },
]);

// biome-ignore format: a table
export const CHIPS = byId([
  { id: ids.CHIP_SPARK, name: "spark", cost: 3, range: [0, 10], effect: [ids.EFFECT_DAMAGE, 8, 8], usesPerTurn: 5, needsNoSight: true },
  { id: ids.CHIP_BANDAGE, name: "bandage", cost: 2, range: [0, 6], effect: [ids.EFFECT_HEAL, 23, 5], cooldown: 1 },
  { id: ids.CHIP_HELMET, name: "helmet", cost: 3, range: [0, 4], effect: [ids.EFFECT_ABSOLUTE_SHIELD, 15, 0], turns: 2, cooldown: 3 },
  { id: ids.CHIP_WALL, name: "wall", cost: 3, range: [0, 3], effect: [ids.EFFECT_RELATIVE_SHIELD, 4, 1], turns: 2, cooldown: 3 },
  { id: ids.CHIP_PROTEIN, name: "protein", cost: 3, range: [0, 4], effect: [ids.EFFECT_BUFF_STRENGTH, 80, 20], turns: 2, cooldown: 3 },
]);

export const ITEMS = byId([...WEAPONS.values(), ...CHIPS.values()]);

/** The TP for taking a weapon in hand. */
export const DRAW_COST = 1;

// Queries about leeks and their items.
import { leekOf, weaponOf } from "../actions.ts";
import * as ids from "../constants.ts";
import { BUILD, bonusOf, type Leek, type Position, strengthOf } from "../fight.ts";
import { CHIPS, type Item, type Items, WEAPONS } from "../items.ts";
import { canAim } from "../use.ts";
import type { Effect } from "./api.ts";
import type { Call } from "./call.ts";

const aboutLeek = (operations: number, read: (leek: Leek) => unknown): Call => ({
  params: ["entity"],
  operations,
  answer(known, entity) {
    const leek = leekOf(known, entity);
    return leek ? read(leek) : null;
  },
});

const aboutItem =
  (param: "weapon" | "chip", items: Items) =>
  (operations: number, read: (item: Item) => unknown): Call => ({
    params: [param],
    operations,
    answer(_, id) {
      const item = items.get(id);
      return item ? read(item) : null;
    },
  });
const [aboutWeapon, aboutChip] = [aboutItem("weapon", WEAPONS), aboutItem("chip", CHIPS)];

function effectsOf({ effect: [type, base, spread], hits = 1, turns = 0 }: Item): Effect[] {
  return Array.from({ length: hits }, () => [type, base, base + spread, turns]);
}

function canAimAt(position: Position, item: Item | undefined, entity: unknown): boolean | null {
  const target = leekOf(position, entity);
  return target ? item !== undefined && canAim(position, item, target.cell) : null;
}

export const leekQueries = {
  getTurn: { params: [], operations: 15, answer: ({ round }) => round },
  getEntity: { params: [], operations: 5, answer: ({ active }) => active },
  getNearestEnemy: { params: [], operations: 25, answer: ({ active }) => 1 - active },
  getCell: aboutLeek(5, ({ cell }) => cell),
  getLife: aboutLeek(15, ({ life }) => life),
  getTotalLife: aboutLeek(15, ({ totalLife }) => totalLife),
  getTP: aboutLeek(15, ({ tp }) => tp),
  getTotalTP: aboutLeek(15, () => BUILD.tp),
  getMP: aboutLeek(15, ({ mp }) => mp),
  getTotalMP: aboutLeek(15, () => BUILD.mp),
  getStrength: aboutLeek(15, strengthOf),
  getAgility: aboutLeek(15, () => BUILD.agility),
  getAbsoluteShield: aboutLeek(15, (leek) => bonusOf(leek, ids.EFFECT_ABSOLUTE_SHIELD)),
  getRelativeShield: aboutLeek(15, (leek) => bonusOf(leek, ids.EFFECT_RELATIVE_SHIELD)),
  getWeapon: aboutLeek(15, ({ weapon }) => weapon),
  getWeapons: aboutLeek(50, () => [...WEAPONS.keys()]),
  getChips: aboutLeek(40, () => [...CHIPS.keys()]),

  getWeaponMinRange: aboutWeapon(15, ({ range }) => range[0]),
  getWeaponMaxRange: aboutWeapon(15, ({ range }) => range[1]),
  getWeaponCost: aboutWeapon(15, ({ cost }) => cost),
  getWeaponLaunchType: aboutWeapon(15, (item) =>
    item.needsLine ? ids.LAUNCH_TYPE_LINE : ids.LAUNCH_TYPE_CIRCLE,
  ),
  getWeaponEffects: aboutWeapon(125, effectsOf),
  getChipMinRange: aboutChip(15, ({ range }) => range[0]),
  getChipMaxRange: aboutChip(15, ({ range }) => range[1]),
  getChipCost: aboutChip(15, ({ cost }) => cost),
  getChipEffects: aboutChip(125, effectsOf),

  getCooldown: {
    params: ["chip", "entity"],
    operations: 30,
    answer(known, id, entity) {
      const [chip, leek] = [CHIPS.get(id), leekOf(known, entity)];
      return chip && leek ? (leek.cooldowns[chip.id] ?? 0) : null;
    },
  },
  canUseWeapon: {
    params: ["entity"],
    operations: 45,
    answer: (known, entity) => canAimAt(known, weaponOf(known), entity),
  },
  canUseChip: {
    params: ["chip", "entity"],
    operations: 45,
    answer: (known, chip, entity) => canAimAt(known, CHIPS.get(chip), entity),
  },
} satisfies Record<string, Call>;

// What a bot may ask for. A request is `[name, ...arguments]`, and none of it is trusted.
import { USE_INVALID_TARGET } from "./constants.ts";
import { activeOf, type Leek, occupiedOf, type Position } from "./fight.ts";
import { isCell } from "./grid.ts";
import { CHIPS, DRAW_COST, type Item, WEAPONS } from "./items.ts";
import { findEscape, findPath } from "./path.ts";
import { failureOf } from "./use.ts";

/** An action that has passed its checks. */
export type Deed =
  ["draw", weapon: number] | ["walk", ...cells: number[]] | ["use", item: number, cell: number];

/** The result of an action that changes nothing. */
export type Refusal = number | false | null;

export interface Action {
  operations: number;
  plan(position: Position, first?: unknown, second?: unknown): Deed | Refusal;
}

/** No entity means the leek whose turn it is. */
export function leekOf(position: Position, entity: unknown): Leek | undefined {
  const index = entity ?? position.active;
  return typeof index === "number" ? position.leeks[index] : undefined;
}

export const weaponOf = (position: Position): Item | undefined => WEAPONS.get(activeOf(position).weapon);

function planUse(position: Position, item: Item | undefined, cell: unknown): Deed | Refusal {
  if (!item || !isCell(cell)) return USE_INVALID_TARGET;
  return failureOf(position, item, cell) ?? ["use", item.id, cell];
}

function planWalk(position: Position, way: "toward" | "away", cell: unknown, mp: unknown): Deed | Refusal {
  if (!isCell(cell)) return null;
  const [leek, occupied] = [activeOf(position), occupiedOf(position)];
  const steps = typeof mp === "number" ? Math.min(leek.mp, Math.floor(mp)) : leek.mp;
  if (!(steps > 0)) return 0;
  const path =
    way === "away"
      ? findEscape(position.terrain, occupied, leek.cell, cell, steps)
      : findPath(position.terrain, occupied, leek.cell, cell);
  return path?.length ? ["walk", ...path.slice(0, steps)] : 0;
}

export const ACTIONS = {
  setWeapon: {
    operations: 15,
    plan(position, id) {
      const weapon = WEAPONS.get(id);
      return weapon && activeOf(position).tp >= DRAW_COST ? ["draw", weapon.id] : false;
    },
  },
  useWeapon: {
    operations: 3000,
    plan(position, entity) {
      const target = leekOf(position, entity);
      return planUse(position, weaponOf(position), target === activeOf(position) ? null : target?.cell);
    },
  },
  useWeaponOnCell: {
    operations: 3000,
    plan: (position, cell) => planUse(position, weaponOf(position), cell),
  },
  useChip: {
    operations: 3000,
    plan: (position, chip, entity) => planUse(position, CHIPS.get(chip), leekOf(position, entity)?.cell),
  },
  useChipOnCell: {
    operations: 3000,
    plan: (position, chip, cell) => planUse(position, CHIPS.get(chip), cell),
  },
  moveTowardCell: { operations: 500, plan: (position, cell, mp) => planWalk(position, "toward", cell, mp) },
  moveToward: {
    operations: 2500,
    plan: (position, entity, mp) => planWalk(position, "toward", leekOf(position, entity)?.cell, mp),
  },
  moveAwayFrom: {
    operations: 500,
    plan: (position, entity, mp) => planWalk(position, "away", leekOf(position, entity)?.cell, mp),
  },
} satisfies Record<string, Action>;

export type ActionName = keyof typeof ACTIONS;

export function actionNamed(name: unknown): Action | undefined {
  return typeof name === "string" && Object.hasOwn(ACTIONS, name) ? ACTIONS[name as ActionName] : undefined;
}

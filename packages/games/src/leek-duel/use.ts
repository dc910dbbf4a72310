// Using a weapon or a chip.
import * as ids from "./constants.ts";
import { activeOf, bonusOf, type Leek, occupiedOf, type Position, strengthOf } from "./fight.ts";
import { cellAt, distance, isInLine, xOf, yOf } from "./grid.ts";
import type { Item } from "./items.ts";
import { hasSight } from "./sight.ts";

const CRITICAL_FACTOR = 1.3;
const [EROSION, CRITICAL_EROSION] = [0.05, 0.15];

export function canAim(position: Position, item: Item, cell: number): boolean {
  const from = activeOf(position).cell;
  const gap = distance(from, cell);
  if (gap < item.range[0] || gap > item.range[1] || position.terrain[cell]) return false;
  if (item.needsLine && !isInLine(from, cell)) return false;
  return item.needsNoSight || hasSight(position.terrain, from, cell, occupiedOf(position));
}

/** The code of the first check that a use fails, or null. */
export function failureOf(position: Position, item: Item, cell: number): number | null {
  const { tp, cooldowns, uses } = activeOf(position);
  if (tp < item.cost) return ids.USE_NOT_ENOUGH_TP;
  if (cooldowns[item.id]) return ids.USE_INVALID_COOLDOWN;
  if ((uses[item.id] ?? 0) >= (item.usesPerTurn ?? Infinity)) return ids.USE_MAX_USES;
  return canAim(position, item, cell) ? null : ids.USE_INVALID_POSITION;
}

/** The cells that an item affects when it is aimed at `cell`, from the nearest. */
export function areaOf(position: Position, item: Item, cell: number): number[] {
  if (!item.isBeam) return [cell];
  const from = activeOf(position).cell;
  const [dx, dy] = [Math.sign(xOf(cell) - xOf(from)), Math.sign(yOf(cell) - yOf(from))];
  const area: number[] = [];
  for (let gap = item.range[0]; gap <= item.range[1]; gap++) {
    const next = cellAt(xOf(from) + gap * dx, yOf(from) + gap * dy);
    if (next === null || position.terrain[next]) break;
    area.push(next);
  }
  return area;
}

/** The use must have passed its checks. */
export function useItem(position: Position, item: Item, cell: number, u: number, isCritical: boolean): void {
  const caster = activeOf(position);
  caster.tp -= item.cost;
  caster.uses[item.id] = (caster.uses[item.id] ?? 0) + 1;
  if (item.cooldown) caster.cooldowns[item.id] = item.cooldown;

  const area = areaOf(position, item, cell);
  const target = position.leeks.find((leek) => area.includes(leek.cell));
  if (!target) return;
  const [type, base, spread] = item.effect;
  const amount = (base + spread * u) * (isCritical ? CRITICAL_FACTOR : 1);
  if (type === ids.EFFECT_DAMAGE) {
    const damage = amount * (1 + strengthOf(caster) / 100);
    for (let hit = 0; hit < (item.hits ?? 1); hit++) hurt(target, damage, isCritical);
  } else if (type === ids.EFFECT_HEAL) {
    target.life = Math.min(target.totalLife, target.life + Math.round(amount));
  } else if (target === caster) {
    const others = target.effects.filter((effect) => effect.type !== type);
    target.effects = [...others, { type, value: Math.round(amount), turns: item.turns ?? 0 }];
  }
}

function hurt(target: Leek, damage: number, isCritical: boolean): void {
  const relative = (damage * bonusOf(target, ids.EFFECT_RELATIVE_SHIELD)) / 100;
  const unshielded = Math.max(0, damage - relative - bonusOf(target, ids.EFFECT_ABSOLUTE_SHIELD));
  const loss = Math.min(target.life, Math.round(unshielded));
  target.life -= loss;
  target.totalLife -= Math.round(loss * (isCritical ? CRITICAL_EROSION : EROSION));
}

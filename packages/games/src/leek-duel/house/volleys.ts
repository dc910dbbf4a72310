import type { Api, Effect, Entity, Weapon } from "../kit/api.ts";

/** A turn's TP spent on one weapon, or with null on sparks. */
export interface Volley {
  weapon: Weapon | null;
  damage: number;
  range: [min: number, max: number];
  needsLine: boolean;
}

/** What a leek's TP can buy against the other's present shields, from the most damage to the least. */
export function volleysOf(api: Api, shooter: Entity, target: Entity): Volley[] {
  const [tp, held, shield] = [api.getTP(shooter), api.getWeapon(shooter), api.getAbsoluteShield(target)];
  const force = (1 + api.getStrength(shooter) / 100) * (1 - api.getRelativeShield(target) / 100);
  const damageOf = (effects: Effect[], uses: number): number =>
    Math.floor(uses) *
    effects.reduce((sum, [, min, max]) => sum + Math.max(0, (force * (min + max)) / 2 - shield), 0);

  const shots = api.getWeapons(shooter).map(
    (weapon): Volley => ({
      weapon,
      damage: damageOf(
        api.getWeaponEffects(weapon),
        (weapon === held ? tp : tp - 1) / api.getWeaponCost(weapon),
      ),
      range: [api.getWeaponMinRange(weapon), api.getWeaponMaxRange(weapon)],
      needsLine: api.getWeaponLaunchType(weapon) === api.LAUNCH_TYPE_LINE,
    }),
  );
  const sparks: Volley = {
    weapon: null,
    damage: damageOf(api.getChipEffects(api.CHIP_SPARK), tp / api.getChipCost(api.CHIP_SPARK)),
    range: [1, api.getChipMaxRange(api.CHIP_SPARK)],
    needsLine: false,
  };
  return [...shots, sparks].filter(({ damage }) => damage > 0).sort((a, b) => b.damage - a.damage);
}

/** The first of `volleys` that reaches from one cell to the other, once both leeks have moved there. */
export function bestVolley(
  api: Api,
  volleys: readonly Volley[],
  from: number,
  to: number,
): Volley | undefined {
  const gap = api.getCellDistance(from, to);
  let isInLine: boolean | undefined;
  let isInSight: boolean | null | undefined;
  return volleys.find(({ weapon, range, needsLine }) => {
    if (gap < range[0] || gap > range[1]) return false;
    if (weapon === null) return true;
    isInLine ??= api.isOnSameLine(from, to);
    if (needsLine && !isInLine) return false;
    isInSight ??= api.lineOfSight(from, to, [0, 1]);
    return isInSight;
  });
}

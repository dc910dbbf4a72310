// The turn of a bot with a danger map: step out, attack, and step back to the safest cell.
import type { Api } from "../kit/api.ts";
import { reach } from "./ground.ts";
import { bestVolley, type Volley, volleysOf } from "./volleys.ts";

/** The damage to expect on a cell in the enemy's next turn. */
export type Danger = (cell: number) => number;

/** The operations that a danger map must leave for acting, and for planning where that costs any. */
const RESERVE = { acting: 35_000, planning: 250_000 };

/** The count of operations at which a danger map must stop. */
export function budgetOf(api: Api): number {
  const before = api.getOperations();
  reach(0, 1, new Set());
  const isCounted = api.getOperations() - before > 1;
  return api.getMaxOperations() - RESERVE.acting - (isCounted ? RESERVE.planning : 0);
}

const LEGEND =
  "@legend Each number is the damage that it expects on that cell. The line is its way to cover.";

/** Below 1, so that an even trade of blows is taken. */
const CAUTION = 0.8;
/** The damage that it is worth to be a step nearer. It grows by the round, so that a stand-off ends. */
const IMPATIENCE = 0.4;
/** From farther away, nobody can strike before a buff runs out. */
const BUFF_DISTANCE = 18;

interface Plan {
  post: number;
  volley: Volley | undefined;
  refuge: number;
  worth: number;
}

export function skirmish(api: Api, danger: Danger): void {
  const enemy = api.getNearestEnemy();
  const [start, marks] = [api.getCell(), [LEGEND]];
  const { post, volley, refuge } = bestPlan(api, (cell) => {
    const damage = danger(cell);
    if (damage > 0) marks.push(`@value ${cell} ${Math.round(damage)}`);
    return damage;
  });
  if (volley) {
    api.moveTowardCell(post);
    const { weapon } = volley;
    if (weapon !== null && weapon !== api.getWeapon()) api.setWeapon(weapon);
    while ((weapon === null ? api.useChip(api.CHIP_SPARK, enemy) : api.useWeapon(enemy)) > 0);
  }
  api.moveTowardCell(refuge);
  if (api.getWeapon() === null) api.setWeapon(api.WEAPON_MAGNUM);

  const isNear = api.getCellDistance(api.getCell(), api.getCell(enemy)) <= BUFF_DISTANCE;
  const buffs = isNear ? [api.CHIP_PROTEIN, api.CHIP_HELMET, api.CHIP_WALL] : [];
  for (const chip of api.getLife() < api.getTotalLife() ? [...buffs, api.CHIP_BANDAGE] : buffs) {
    if (api.getCooldown(chip) === 0 && api.getTP() >= api.getChipCost(chip)) api.useChip(chip);
  }
  // Last, since logging costs operations too.
  api.debug(
    [...marks, `@line ${start} ${volley ? post : start} ${refuge}`, `@label ${refuge} cover`].join("\n"),
  );
}

function bestPlan(api: Api, danger: Danger): Plan {
  const enemy = api.getNearestEnemy();
  const [start, target, mp, life] = [api.getCell(), api.getCell(enemy), api.getMP(), api.getLife(enemy)];
  const blocked = new Set([...api.getObstacles(), target]);
  const posts = reach(start, mp, blocked);
  const walks = reach(target, Infinity, blocked);
  const pull = IMPATIENCE * api.getTurn();
  const costs = new Map(
    [...posts.keys()].map((cell) => [cell, CAUTION * danger(cell) + pull * (walks.get(cell) ?? 0)]),
  );
  const costOf = (cell: number): number => costs.get(cell) ?? Infinity;
  const volleys = volleysOf(api, api.getEntity(), enemy);

  const plans = [...posts].map(([post, steps]): Plan => {
    const volley = bestVolley(api, volleys, post, target);
    const damage = volley?.damage ?? 0;
    const refuge = [...reach(post, mp - steps, blocked).keys()].reduce((a, b) =>
      costOf(b) < costOf(a) ? b : a,
    );
    // The dead don't shoot back.
    return { post, volley, refuge, worth: damage >= life ? 1000 * damage : damage - costOf(refuge) };
  });
  return plans.reduce((a, b) => (b.worth > a.worth ? b : a));
}

import type { Api } from "../../../kit/api.ts";

/** Called each turn. Calls take effect at once, and what you debug goes to your log. */
export function takeTurn(api: Api): void {
  const enemy = api.getNearestEnemy();
  if (api.getWeapon() === null) api.setWeapon(api.WEAPON_MAGNUM);

  // Walk until there is a shot, or no step is left.
  while (!api.canUseWeapon(enemy) && api.moveToward(enemy, 1) > 0);

  let shots = 0;
  while (api.useWeapon(enemy) > 0) shots++;

  if (shots > 0) {
    api.moveAwayFrom(enemy);
  } else {
    api.useChip(api.CHIP_PROTEIN);
    api.useChip(api.CHIP_HELMET);
    api.useChip(api.CHIP_BANDAGE);
  }
  api.debug("Round", api.getTurn(), "shots", shots, "operations", api.getOperations());
}

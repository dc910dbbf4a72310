import type { Api } from "../kit/api.ts";

export function takeTurn(api: Api): void {
  const enemy = api.getNearestEnemy();
  if (api.getWeapon() === null) api.setWeapon(api.WEAPON_MAGNUM);
  api.debug(
    `@legend The line leads to the leek that it rushes at.\n@line ${api.getCell()} ${api.getCell(enemy)}`,
  );
  api.moveToward(enemy);
  while (api.useWeapon(enemy) > 0);
  while (api.useChip(api.CHIP_SPARK, enemy) > 0);
}

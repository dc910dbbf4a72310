// This file runs from the top each turn. Calls take effect at once, and what you debug goes to your log.
const enemy = getNearestEnemy();
if (getWeapon() === null) setWeapon(WEAPON_MAGNUM);

// Walk until there is a shot, or no step is left.
while (!canUseWeapon(enemy) && moveToward(enemy, 1) > 0);

let shots = 0;
while (useWeapon(enemy) > 0) shots++;

if (shots > 0) {
  moveAwayFrom(enemy);
} else {
  useChip(CHIP_PROTEIN);
  useChip(CHIP_HELMET);
  useChip(CHIP_BANDAGE);
}
debug("Round", getTurn(), "shots", shots, "operations", getOperations());

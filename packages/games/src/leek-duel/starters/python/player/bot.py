# This file runs from the top each turn. Calls take effect at once, and what you debug goes to your log.
enemy = getNearestEnemy()
if getWeapon() is None:
    setWeapon(WEAPON_MAGNUM)

# Walk until there is a shot, or no step is left.
while not canUseWeapon(enemy) and moveToward(enemy, 1) > 0:
    pass

shots = 0
while useWeapon(enemy) > 0:
    shots += 1

if shots > 0:
    moveAwayFrom(enemy)
else:
    useChip(CHIP_PROTEIN)
    useChip(CHIP_HELMET)
    useChip(CHIP_BANDAGE)
debug("Round", getTurn(), "shots", shots, "operations", getOperations())

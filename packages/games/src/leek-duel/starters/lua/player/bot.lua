-- This file runs from the top each turn. Calls take effect at once, and what you debug goes to your log.
local enemy = getNearestEnemy()
if getWeapon() == nil then setWeapon(WEAPON_MAGNUM) end

-- Walk until there is a shot, or no step is left.
while not canUseWeapon(enemy) and moveToward(enemy, 1) > 0 do end

local shots = 0
while useWeapon(enemy) > 0 do
  shots = shots + 1
end

if shots > 0 then
  moveAwayFrom(enemy)
else
  useChip(CHIP_PROTEIN)
  useChip(CHIP_HELMET)
  useChip(CHIP_BANDAGE)
end
debug("Round", getTurn(), "shots", shots, "operations", getOperations())

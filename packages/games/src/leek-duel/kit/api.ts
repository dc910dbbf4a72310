// The types of a leek's calls. An entity that is left out means your own leek.

export type Entity = 0 | 1;
export type Weapon = 37 | 38 | 42 | 45;
export type Chip = 3 | 8 | 18 | 21 | 23;
/** From 0 to 612. Anything else, or null, is off the grid. */
export type Cell = number | null;
export type Effect = [type: number, min: number, max: number, turns: number];

export interface Constants {
  WEAPON_PISTOL: 37;
  WEAPON_MACHINE_GUN: 38;
  WEAPON_LASER: 42;
  WEAPON_MAGNUM: 45;
  CHIP_BANDAGE: 3;
  CHIP_PROTEIN: 8;
  CHIP_SPARK: 18;
  CHIP_HELMET: 21;
  CHIP_WALL: 23;
  USE_CRITICAL: 2;
  USE_SUCCESS: 1;
  USE_INVALID_TARGET: -1;
  USE_NOT_ENOUGH_TP: -2;
  USE_INVALID_COOLDOWN: -3;
  USE_INVALID_POSITION: -4;
  USE_MAX_USES: -7;
  EFFECT_DAMAGE: 1;
  EFFECT_HEAL: 2;
  EFFECT_RELATIVE_SHIELD: 5;
  EFFECT_ABSOLUTE_SHIELD: 6;
  EFFECT_BUFF_STRENGTH: 38;
  LAUNCH_TYPE_LINE: 1;
  LAUNCH_TYPE_CIRCLE: 7;
}

export interface Api extends Constants {
  getOperations(): number;
  getMaxOperations(): number;
  getTurn(): number;
  debug(...values: unknown[]): void;

  getEntity(): Entity;
  getNearestEnemy(): Entity;
  getCell(entity?: Entity): number;
  getLife(entity?: Entity): number;
  getTotalLife(entity?: Entity): number;
  getTP(entity?: Entity): number;
  getTotalTP(entity?: Entity): number;
  getMP(entity?: Entity): number;
  getTotalMP(entity?: Entity): number;
  getStrength(entity?: Entity): number;
  getAgility(entity?: Entity): number;
  getAbsoluteShield(entity?: Entity): number;
  getRelativeShield(entity?: Entity): number;
  getWeapon(entity?: Entity): Weapon | null;
  getWeapons(entity?: Entity): Weapon[];
  getChips(entity?: Entity): Chip[];
  getCooldown(chip: Chip, entity?: Entity): number;

  getWeaponMinRange(weapon: Weapon): number;
  getWeaponMaxRange(weapon: Weapon): number;
  getWeaponCost(weapon: Weapon): number;
  getWeaponLaunchType(weapon: Weapon): number;
  getWeaponEffects(weapon: Weapon): Effect[];
  getChipMinRange(chip: Chip): number;
  getChipMaxRange(chip: Chip): number;
  getChipCost(chip: Chip): number;
  getChipEffects(chip: Chip): Effect[];
  /** By range, line and sight alone. */
  canUseWeapon(entity: Entity): boolean;
  canUseChip(chip: Chip, entity?: Entity): boolean;

  getCellX(cell: Cell): number | null;
  getCellY(cell: Cell): number | null;
  getCellFromXY(x: number, y: number): Cell;
  /** −1 off the grid. */
  getCellDistance(start: Cell, end: Cell): number;
  isOnSameLine(start: Cell, end: Cell): boolean;
  isObstacle(cell: Cell): boolean;
  isEmptyCell(cell: Cell): boolean;
  getObstacles(): number[];
  /** By default it ignores your leek. A list ignores yours and those listed, and one entity only that one. */
  lineOfSight(start: Cell, end: Cell, ignoredEntities?: Entity | Entity[]): boolean | null;
  /** Without `start`, and without `end` if a leek is there. */
  getPath(start: Cell, end: Cell): number[] | null;
  getPathLength(start: Cell, end: Cell): number | null;

  setWeapon(weapon: Weapon): boolean;
  /** These four return a `USE_` code, which is positive if the item was used. */
  useWeapon(entity: Entity): number;
  useWeaponOnCell(cell: Cell): number;
  useChip(chip: Chip, entity?: Entity): number;
  useChipOnCell(chip: Chip, cell: Cell): number;
  /** These three return the MP spent. */
  moveTowardCell(cell: Cell, mp?: number): number | null;
  moveToward(entity: Entity, mp?: number): number;
  moveAwayFrom(entity: Entity, mp?: number): number;
}

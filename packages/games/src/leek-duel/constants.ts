// Every name here is a global of the bots.

export const WEAPON_PISTOL = 37;
export const WEAPON_MACHINE_GUN = 38;
export const WEAPON_LASER = 42;
export const WEAPON_MAGNUM = 45;

export const CHIP_BANDAGE = 3;
export const CHIP_PROTEIN = 8;
export const CHIP_SPARK = 18;
export const CHIP_HELMET = 21;
export const CHIP_WALL = 23;

export const USE_CRITICAL = 2;
export const USE_SUCCESS = 1;
export const USE_INVALID_TARGET = -1;
export const USE_NOT_ENOUGH_TP = -2;
export const USE_INVALID_COOLDOWN = -3;
export const USE_INVALID_POSITION = -4;
export const USE_MAX_USES = -7;

export const EFFECT_DAMAGE = 1;
export const EFFECT_HEAL = 2;
export const EFFECT_RELATIVE_SHIELD = 5;
export const EFFECT_ABSOLUTE_SHIELD = 6;
export const EFFECT_BUFF_STRENGTH = 38;

export const LAUNCH_TYPE_LINE = 1;
export const LAUNCH_TYPE_CIRCLE = 7;

import { expect, test } from "vitest";
import { ACTIONS } from "./actions.ts";
import * as ids from "./constants.ts";
import { isOver, passTurn, startFight, strengthOf } from "./fight.ts";
import { cellAt } from "./grid.ts";
import { ITEMS } from "./items.ts";
import { outcomeOf } from "./replay.ts";
import { useItem } from "./use.ts";

const { WEAPON_PISTOL: PISTOL, WEAPON_MACHINE_GUN: GUN, WEAPON_MAGNUM: MAGNUM, WEAPON_LASER: LASER } = ids;
const {
  CHIP_SPARK: SPARK,
  CHIP_BANDAGE: BANDAGE,
  CHIP_HELMET: HELMET,
  CHIP_WALL: WALL,
  CHIP_PROTEIN: PROTEIN,
} = ids;

/** Leek 0 is at the centre, and it is its turn. */
function fightOf({ enemy = [3, 0], obstacles = [], own = {}, theirs = {} } = {}) {
  const cells = obstacles.map((point) => cellAt(...point));
  const fight = startFight({ obstacles: cells, starts: [306, cellAt(...enemy)], first: 0, rounds: 64 });
  Object.assign(fight.leeks[0], own);
  Object.assign(fight.leeks[1], theirs);
  return fight;
}

const use = (fight, item, point, u = 0.5, isCritical = false) =>
  useItem(fight, ITEMS.get(item), cellAt(...point), u, isCritical);
const effects = (...pairs) => ({ effects: pairs.map(([type, value]) => ({ type, value, turns: 2 })) });

// biome-ignore format: a table
test.each([
  ["a magnum against wall 5 and helmet 15", MAGNUM, { theirs: effects([5, 5], [6, 15]) }, 0.5, false, [453, 498]],
  ["a pistol at its least, whose erosion of 1.5 rounds up", PISTOL, {}, 0, false, [470, 498]],
  ["a critical pistol", PISTOL, {}, 0, true, [461, 494]],
  ["a machine gun against a helmet, on each hit", GUN, { theirs: effects([6, 15]) }, 0.5, false, [470, 497]],
  ["a laser with protein", LASER, { own: effects([38, 100]) }, 0.5, false, [347, 492]],
  ["a spark that a shield stops", SPARK, { theirs: effects([6, 20]) }, 0, false, [500, 500]],
  ["a blow beyond the life left", MAGNUM, { theirs: { life: 20 } }, 0.5, false, [0, 499]],
  ["a bandage, which heals an enemy too", BANDAGE, { theirs: { life: 100 } }, 0.5, false, [126, 500]],
  ["a bandage near the most life", BANDAGE, { theirs: { life: 470, totalLife: 480 } }, 0.5, false, [480, 480]],
])("%s", (_, item, scene, u, isCritical, lives) => {
  const fight = fightOf(scene);
  use(fight, item, [3, 0], u, isCritical);
  expect([fight.leeks[1].life, fight.leeks[1].totalLife]).toEqual(lives);
});

test.each([
  ["hits beyond the aimed cell", [9, 0], [], 398],
  ["ends at 9", [10, 0], [], 500],
  ["stops at an obstacle", [6, 0], [[4, 0]], 500],
  ["goes one way", [-3, 0], [], 500],
])("a beam %s", (_, enemy, obstacles, life) => {
  const fight = fightOf({ enemy, obstacles });
  use(fight, LASER, [2, 0]);
  expect([fight.leeks[1].life, fight.leeks[0].tp]).toEqual([life, 4]);
});

const far = [12, 0];
// biome-ignore format: a table
test.each([
  ["no weapon in hand", { own: { tp: 0 } }, ["useWeapon", 1], -1],
  ["a weapon on oneself", { own: { weapon: PISTOL, tp: 0 } }, ["useWeapon", 0], -1],
  ["no such leek", {}, ["useChip", SPARK, 2], -1],
  ["no such cell", {}, ["useChipOnCell", SPARK, 613], -1],
  ["a weapon as a chip", {}, ["useChip", PISTOL, 1], -1],
  ["TP before cooldown", { own: { tp: 2, cooldowns: { [HELMET]: 1 } } }, ["useChip", HELMET], -2],
  ["cooldown before range", { enemy: far, own: { cooldowns: { [HELMET]: 1 } } }, ["useChip", HELMET, 1], -3],
  ["uses before range", { enemy: far, own: { weapon: MAGNUM, uses: { [MAGNUM]: 2 } } }, ["useWeapon", 1], -7],
  ["too far", { enemy: [8, 0], own: { weapon: PISTOL } }, ["useWeapon", 1], -4],
  ["just in range", { enemy: [7, 0], own: { weapon: PISTOL } }, ["useWeapon", 1], ["use", PISTOL, 432]],
  ["too near", { enemy: [1, 0], own: { weapon: LASER } }, ["useWeapon", 1], -4],
  ["out of line", { enemy: [2, 1], own: { weapon: GUN } }, ["useWeapon", 1], -4],
  ["behind an obstacle", { obstacles: [[1, 0]], own: { weapon: PISTOL } }, ["useWeapon", 1], -4],
  ["behind a leek", { own: { weapon: PISTOL } }, ["useWeaponOnCell", cellAt(4, 0)], -4],
  ["a spark behind an obstacle", { obstacles: [[1, 0]] }, ["useChip", SPARK, 1], ["use", SPARK, 360]],
  ["a spark at an obstacle", { obstacles: [[1, 0]] }, ["useChipOnCell", SPARK, 324], -4],
  ["a weapon without TP", { own: { tp: 0 } }, ["setWeapon", PISTOL], false],
  ["a chip as a weapon", {}, ["setWeapon", SPARK], false],
  ["a walk to a leek", {}, ["moveToward", 1], ["walk", 324, 342]],
  ["a walk of 1 MP", {}, ["moveToward", 1, 1], ["walk", 324]],
  ["a walk beyond the MP left", { enemy: far, own: { mp: 1 } }, ["moveToward", 1, 9], ["walk", 324]],
  ["a walk of negative MP", {}, ["moveToward", 1, -1], 0],
  ["a walk to an obstacle", { obstacles: [[0, 3]] }, ["moveTowardCell", cellAt(0, 3)], 0],
  ["a walk away", {}, ["moveAwayFrom", 1, 2], ["walk", 288, 270]],
])("asking: %s", (_, scene, [name, ...args], plan) => {
  expect(ACTIONS[name].plan(fightOf(scene), ...args)).toEqual(plan);
});

test("a chip lasts for two of its caster's turns, and is ready again on the fourth", () => {
  const fight = fightOf();
  const [leek] = fight.leeks;
  use(fight, PROTEIN, [0, 0]);
  const history = Array.from({ length: 7 }, () => {
    const state = `${fight.round}: ${strengthOf(leek)} ${leek.cooldowns[PROTEIN]} ${leek.tp}`;
    passTurn(fight);
    return state;
  });
  expect(history).toEqual([
    "1: 190 3 7",
    "1: 190 3 10",
    "2: 190 2 10",
    "2: 190 2 10",
    "3: 100 1 10",
    "3: 100 1 10",
    "4: 100 0 10",
  ]);
});

test("a recast replaces a chip's effect, and on an enemy it only costs TP", () => {
  const fight = fightOf();
  use(fight, WALL, [0, 0], 0);
  use(fight, WALL, [0, 0], 0.5);
  use(fight, HELMET, [3, 0]);
  expect(fight.leeks.map(({ effects }) => effects)).toEqual([[{ type: 5, value: 5, turns: 2 }], []]);
  expect(fight.leeks[0].tp).toBe(1);
});

test("a leek can die by its own hand", () => {
  const fight = fightOf({ own: { life: 5 } });
  use(fight, SPARK, [0, 0]);
  expect([isOver(fight), outcomeOf(fight)]).toEqual([
    true,
    { scores: [0, 1], ranks: [2, 1], margins: [-1, 1], reason: "{0} has no life left." },
  ]);
});

import { expect, test } from "vitest";
import { callingBot } from "../testing.ts";
import { startFight } from "./fight.ts";
import { makeKit } from "./kit/calls.ts";

// Leek 0 is at (0, 0), leek 1 at (3, 0), and there is an obstacle at (0, 2).
const obstacles = [340];
const { leeks } = startFight({ obstacles, starts: [306, 360], first: 0, rounds: 64 });
Object.assign(leeks[0], { weapon: 42, cooldowns: { 21: 2 }, effects: [{ type: 6, value: 15, turns: 1 }] });
Object.assign(leeks[1], {
  life: 400,
  totalLife: 495,
  effects: [
    { type: 38, value: 90, turns: 1 },
    { type: 5, value: 4, turns: 1 },
  ],
});

function inTurn(takeTurn, operations = 1_000_000) {
  return callingBot(makeKit, takeTurn)({ me: 0, round: 7, operations, obstacles, leeks }, (request) => {
    throw new Error(`Sent ${request}.`);
  });
}

// biome-ignore format: a table
test.each([
  ["getOperations", [], 1, 1], ["getMaxOperations", [], 1_000_000, 1], ["getTurn", [], 7, 15],
  ["getEntity", [], 0, 5], ["getNearestEnemy", [], 1, 25],
  ["getCell", [], 306, 5], ["getCell", [1], 360, 5], ["getCell", [2], null, 5],
  ["getLife", [1], 400, 15], ["getTotalLife", [1], 495, 15], ["getLife", [null], 500, 15],
  ["getTP", [], 10, 15], ["getTotalTP", [], 10, 15], ["getMP", [], 4, 15], ["getTotalMP", [], 4, 15],
  ["getStrength", [1], 190, 15], ["getAgility", [], 100, 15],
  ["getAbsoluteShield", [], 15, 15], ["getRelativeShield", [1], 4, 15],
  ["getWeapon", [], 42, 15], ["getWeapon", [1], null, 15],
  ["getWeapons", [], [37, 38, 45, 42], 50], ["getChips", [], [18, 3, 21, 23, 8], 40],
  ["getWeaponMinRange", [42], 2, 15], ["getWeaponMaxRange", [42], 9, 15], ["getWeaponCost", [45], 5, 15],
  ["getWeaponCost", [null], null, 15], ["getWeaponLaunchType", [38], 1, 15], ["getWeaponLaunchType", [37], 7, 15],
  ["getChipMinRange", [18], 0, 15], ["getChipMaxRange", [18], 10, 15], ["getChipCost", [3], 2, 15],
  ["getWeaponEffects", [38], Array(3).fill([1, 10, 15, 0]), 125], ["getChipEffects", [8], [[38, 80, 100, 2]], 125],
  ["getCooldown", [21], 2, 30], ["getCooldown", [21, 1], 0, 30], ["getCooldown", [37], null, 30],
  ["getCellX", [0], -17, 5], ["getCellY", [17], -17, 5], ["getCellX", [613], null, 5],
  ["getCellFromXY", [0, 17], 595, 5], ["getCellFromXY", [1, 17], null, 5],
  ["getCellDistance", [0, 612], 34, 15], ["getCellDistance", [0, null], -1, 15],
  ["isOnSameLine", [0, 612], true, 15], ["isOnSameLine", [0, 1], false, 15], ["isOnSameLine", [-1, -1], false, 15],
  ["isObstacle", [340], true, 10], ["isObstacle", [360], false, 10], ["isObstacle", [-1], true, 10],
  ["isEmptyCell", [0], true, 10], ["isEmptyCell", [360], false, 10], ["isEmptyCell", [1.5], false, 10],
  ["getObstacles", [], [340], 85],
  ["lineOfSight", [288, 342], true, 31], ["lineOfSight", [288, 378], false, 31], ["lineOfSight", [288, 360], true, 31],
  ["lineOfSight", [288, 378, [1]], true, 31], ["lineOfSight", [288, 378, 1], false, 31],
  ["lineOfSight", [324, 378, 1], true, 31], ["lineOfSight", [306, 357], false, 31], ["lineOfSight", [306, 700], null, 31],
  ["getPath", [306, 360], [324, 342], 180], ["getPath", [306, 340], null, 80], ["getPathLength", [306, 357], 5, 280],
  ["canUseWeapon", [1], true, 45], ["canUseChip", [23, 1], true, 45], ["canUseWeapon", [0], false, 45],
  ["debug", ["text"], null, 100],
  ["setWeapon", [3], false, 15], ["useChip", [21], -3, 3000], ["useChipOnCell", [18, 0], -4, 3000],
  ["useWeapon", [0], -1, 3000], ["useWeaponOnCell", [0], -4, 3000],
  ["moveTowardCell", [340], 0, 500], ["moveToward", [1, 0], 0, 2500], ["moveAwayFrom", [1, 0], 0, 500],
])("%s %j is %j, for %i operations and no request", (name, args, result, cost) => {
  expect(inTurn((api) => [api[name](...args), api.getOperations() - 1])).toEqual([result, cost]);
});

test("a bot can't change what the kit knows through a result", () => {
  const lists = (api) => [api.getObstacles(), api.getWeapons(), api.getWeaponEffects(37)[0]];
  const lengths = inTurn((api) => {
    for (const list of lists(api)) list.length = 0;
    return lists(api).map(({ length }) => length);
  });
  expect(lengths).toEqual([1, 4, 4]);
});

test("the call that would reach the limit asks to end the turn", () => {
  expect(inTurn((api) => api.getTurn(), 16)).toBe(7);
  expect(() => inTurn((api) => api.getTurn(), 15)).toThrow("Sent outOfOperations.");
});

// biome-ignore format: a table
test.each([
  ["getLife", ["me"], `getLife: entity must be an entity's number, and got "me".`],
  ["getCellDistance", [1], "getCellDistance: end must be a cell's number, and got nothing."],
  ["getCellFromXY", [1, null], "getCellFromXY: y must be a number, and got nothing."],
  ["setWeapon", [() => 37], "setWeapon: weapon must be a WEAPON_ constant, and got a function."],
  ["moveToward", [1, 2n], "moveToward: mp must be a number, and got a value of type bigint."],
  ["lineOfSight", [1, 2, [true]], "lineOfSight: ignoredEntities must be an entity's number or a list of them, and got [true]."],
])("%s refuses a wrong type", (name, args, message) => {
  expect(() => inTurn((api) => api[name](...args))).toThrow(new TypeError(message));
});

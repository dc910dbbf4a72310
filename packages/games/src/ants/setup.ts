import { createHash } from "node:crypto";
import { makeRandom, type Random } from "../random.ts";
import { FoodSupply } from "./food.ts";
import { generateMap } from "./generate.ts";
import { parseMap } from "./map.ts";
import type { Options, Range } from "./options.ts";
import type { Chance } from "./turn.ts";
import { startingWorld, type World } from "./world.ts";

/** One-way, so that what a bot learns of one use of chance tells it nothing of another. */
function drawSecret(random: Random): Buffer {
  const draws = Array.from({ length: 4 }, () => random.next());
  return createHash("sha256").update(draws.join()).digest();
}

const fork = (random: Random): Random => makeRandom(drawSecret(random).toString("hex"));

/** Draws a game's map and its first food. */
export function setUp(
  options: Options,
  random: Random,
): { world: World; chance: Chance; playerSeed: string } {
  const [forMap, forFood, forHills] = [fork(random), fork(random), fork(random)];
  const map =
    options.maps.length > 0 ? parseMap(forMap.pick(options.maps)) : generateMap(options.players, forMap);
  const world = startingWorld(map, {
    turns: options.turns,
    viewRadius2: options.viewradius2,
    attackRadius2: options.attackradius2,
    spawnRadius2: options.spawnradius2,
    cutoffPercent: options.cutoffPercent,
    cutoffTurn: options.cutoffTurn,
    scenario: options.scenario,
  });
  const draw = (range: Range): number => (typeof range === "number" ? range : forFood.int(...range));
  const foodRules = {
    kind: options.food,
    rate: draw(options.foodRate),
    turns: draw(options.foodTurn),
    start: draw(options.foodStart),
    visible: draw(options.foodVisible),
  };
  const supply = new FoodSupply(map, foodRules, forFood);
  for (const square of supply.atStart(world)) world.food.add(square);
  return {
    world,
    chance: { orderHills: (hills) => forHills.shuffle(hills), newFood: (now) => supply.afterTurn(now) },
    playerSeed: String(drawSecret(random).readBigInt64BE()),
  };
}

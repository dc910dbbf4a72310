import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fuzz, mutatedText } from "../../../../test/support/fuzz.ts";
import { makeRandom } from "../random.ts";
import { houseBot, playHere } from "../testing.ts";
import { ants } from "./game.ts";
import { makeMap, parseMap } from "./map.ts";
import { acceptOrders } from "./orders.ts";
import { parseOrders } from "./protocol.ts";
import { setUp } from "./setup.ts";

const MAPS = [
  "rows 2\ncols 8\nplayers 2\nm A.%*B.%*\nm a...b...\n",
  "# tiny\r\nrows 1\r\ncols 2\r\nplayers 2\r\nm 01\r\n",
  "rows 3\ncols 3\nplayers 3\nm 0%.\nm .1%\nm %.2\n",
];

test("a map is refused with its cause, or can be played", async () => {
  const choices = fc.record({
    maps: fc.tuple(mutatedText(MAPS, [..."012aB%*.", "\nm ", "rows ", "200"])),
    food: fc.constantFrom("symmetric", "random"),
    scenario: fc.boolean(),
  });
  const outcomes = await fuzz(choices, 2000, async (given) => {
    const options = { ...given, turns: 3 };
    const { data, error } = ants.options.safeParse(options);
    if (error) {
      expect(error.issues[0].message).toMatch(/^Map 1: (The map|Line \d|Player \d|It is not plain)|^Too big/);
      return "refused";
    }
    const map = parseMap(given.maps[0]);
    expect(parseMap(makeMap(map))).toEqual(map);
    const bots = ants.seats(data).map((_, seat) => houseBot(ants, "Forager", `${seat}`));
    const { replay } = await playHere(ants, bots, { seed: "fuzz", options });
    expect(replay.setup.map).toContain(`players ${map.players}`);
    return "played";
  });
  expect(outcomes).toEqual(["played", "refused"]);
});

test("any text moves only the player's own ants, by one step onto land", async () => {
  const { world } = setUp(
    ants.options.parse({ maps: [MAPS[0]], scenario: true, food: "none" }),
    makeRandom("fuzz"),
  );
  const steps = { 0: [1, 7, 8], 8: [0, 9, 15] };
  const texts = mutatedText(["o 0 0 e\no 1 0 W\n", "O +1 0 n\r\no 0 4 s\r\ngo\r\n"], [..."onsew"]);
  const outcomes = await fuzz(texts, 3000, (text) => {
    const orders = acceptOrders(world, 0, parseOrders(text));
    for (const [from, to] of orders) expect(steps[from]).toContain(to);
    return orders.size;
  });
  expect(outcomes).toEqual([0, 1, 2]);
});

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fuzz, mutatedText } from "../../../../test/support/fuzz.ts";
import { IllegalMove } from "../errors.ts";
import { readAnswer } from "./answers.ts";
import { makeCommands, parseCommands } from "./commands.ts";
import { headingOf } from "./headings.ts";

const texts = mutatedText(["t 0 7 359 d 1 4 u 2", "t0 3 -90t1 0 720u12\r"], [..."tdu"]);
const value = fc.oneof(fc.nat(7), fc.maxSafeInteger(), fc.jsonValue({ maxDepth: 1 }));
const order = fc
  .tuple(fc.constantFrom(..."tdu"), fc.array(value, { maxLength: 3 }))
  .map(([kind, rest]) => [kind, ...rest]);

test.each([
  ["text", texts],
  ["JSON", fc.oneof(fc.array(order, { maxLength: 2 }), fc.jsonValue())],
])("any %s is an illegal move, or commands that a replay can hold", async (_form, answers) => {
  const outcomes = await fuzz(answers, 3000, (answer) => {
    let commands = [];
    try {
      commands = readAnswer(answer);
    } catch (error) {
      if (!(error instanceof IllegalMove)) throw error;
      expect(error.message.length).toBeLessThan(200);
      return "refused";
    }
    // A replay leaves out commands for ships and planets that don't exist.
    const real = commands.filter(({ ship, planet = 0 }) => [ship, planet].every(Number.isSafeInteger));
    const stored = makeCommands(real);
    expect(parseCommands(stored)).toHaveLength(real.length);
    expect(makeCommands(parseCommands(stored))).toBe(stored);
    for (const { angle = 0 } of commands) expect(headingOf(angle)).toBeDefined();
    return "read";
  });
  expect(outcomes).toEqual(["read", "refused"]);
});

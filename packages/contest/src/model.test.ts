import { expect, test } from "vitest";
import { openInMemory } from "../../../test/support/memory-contest.ts";
import { FORMATS, playSequence } from "../../../test/support/model.ts";

const SEQUENCES = 200;

test.each(FORMATS)("no order of events gives a wrong result in the format %s", async (format) => {
  const done = new Map();
  for (let seed = 0; seed < SEQUENCES; seed++) {
    const own = await playSequence({ format, seed, steps: 25 }, (...given) => openInMemory(format, ...given));
    for (const [name, count] of own) done.set(name, (done.get(name) ?? 0) + count);
  }
  // Each kind of action was taken, and not only refused, and many steps had a final board to keep.
  expect(done.size).toBe(format === "ladder" ? 28 : 27);
  expect(done.get("sealed")).toBeGreaterThan(SEQUENCES);
});

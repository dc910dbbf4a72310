import * as fc from "fast-check";
import { expect, test } from "vitest";
import { chooseField } from "./field.ts";

/** `bots` has a letter for each version from 1 on. Odd versions are cats and even ones catchers. */
function choose({
  bots,
  incumbents = [],
  unfinished = [],
  blocked = [],
  faults = [],
  idle = [],
  building = [],
  horizon = 9,
}) {
  const contenders = [...bots]
    .map((botId, index) => ({ id: index + 1, botId }))
    .filter((c) => c.botId !== "-");
  const field = chooseField({
    contenders,
    incumbents: new Set(incumbents),
    played: new Map(contenders.filter(({ id }) => !idle.includes(id)).map(({ id }) => [id, horizon])),
    building,
    unfinished: [
      ...unfinished.map((versionIds) => ({ versionIds, blocked: false })),
      ...blocked.map((versionIds) => ({ versionIds, blocked: true })),
    ],
    faults: faults.map((versionIds) => ({ versionId: versionIds[0], versionIds })),
  });
  return [field.members, field.disqualified.keys(), field.replaced].map((ids) => [...ids].sort());
}

// biome-ignore format: a case a line
test.each([
  ["everyone who has played all is in", { bots: "abcd" }, [[1, 2, 3, 4], [], []]],
  ["a newcomer waits for its match with a member", { bots: "abc", incumbents: [1, 2], unfinished: [[3, 2]] }, [[1, 2], [], []]],
  ["a later arrival holds nobody back", { bots: "abcd", incumbents: [1, 2], unfinished: [[3, 4]] }, [[1, 2, 3], [], []]],
  ["a blocked outsider holds nobody back", { bots: "abcd", incumbents: [1, 2], blocked: [[3, 2], [3, 4]], idle: [3] }, [[1, 2, 4], [], []]],
  ["a fault disqualifies", { bots: "abc", incumbents: [1, 2, 3], faults: [[3, 2]] }, [[1, 2], [3], []]],
  ["a fault against a disqualified opponent counts", { bots: "abcd", faults: [[3, 4], [4, 1]] }, [[1, 2], [3, 4], []]],
  ["a fault against one who left is forgiven", { bots: "abc-", faults: [[3, 4]] }, [[1, 2, 3], [], []]],
  ["a clean newer version replaces the older", { bots: "aba", incumbents: [1, 2] }, [[2, 3], [], [1]]],
  ["a disqualified newer version costs no place", { bots: "aba", incumbents: [1, 2], faults: [[3, 2]] }, [[1, 2], [3], []]],
  ["an unplayed newer version replaces nothing", { bots: "a-a", idle: [1, 3] }, [[], [], []]],
  ["a replacement waits for a rival that came with it", { bots: "abac", incumbents: [1, 2], unfinished: [[3, 4]] }, [[1, 2], [], []]],
  ["a replacement waits for that rival's build", { bots: "aba", incumbents: [1, 2], building: [4] }, [[1, 2], [], []]],
  ["a replacement doesn't wait for a rival that came later", { bots: "abac", incumbents: [1, 2], unfinished: [[3, 4]], horizon: 3 }, [[2, 3], [], [1]]],
  ["one replacement lets another happen", { bots: "abab", incumbents: [1, 2], faults: [[3, 2]] }, [[3, 4], [], [1, 2]]],
])("%s", (_name, state, expected) => {
  expect(choose(state)).toEqual(expected);
});

test("members have always played each other, and no bot has two", async () => {
  const pair = fc.tuple(fc.constantFrom(1, 3, 5, 7), fc.constantFrom(2, 4, 6, 8));
  const pairs = fc.array(pair, { maxLength: 5 });
  const property = fc.property(pairs, pairs, pairs, (unfinished, blocked, faults) => {
    const [members] = choose({ bots: "abcdabef", unfinished, blocked, faults });
    for (const match of [...unfinished, ...blocked, ...faults, [1, 5], [2, 6]]) {
      expect(match.every((id) => members.includes(id))).toBe(false);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

// Whoever loses a series is out. The best seeds meet last, and get the byes.
import { bracketFormat, type Rounds, type Slot, type System } from "./bracket.ts";

const NAMES: Record<number, string> = { 2: "Final", 4: "Semi-finals", 8: "Quarter-finals" };

export const knockout = bracketFormat({
  id: "knockout",
  allowsDraws: false,
  *rounds(seeds) {
    for (let slots = seededSlots(seeds); slots.length > 1; )
      slots = (yield* play(NAMES[slots.length] ?? `Round of ${slots.length}`, slots)).winners;
  },
  merit: bySurvival(1),
});

/** The draw from top to bottom, filled up to a power of two. For eight seeds it is 1, 8, 4, 5, 2, 7, 3, 6. */
export function seededSlots(seeds: readonly number[]): Slot[] {
  let order = [0];
  while (order.length < seeds.length)
    order = order.flatMap((seed, _, { length }) => [seed, 2 * length - 1 - seed]);
  return order.map((seed) => seeds[seed]);
}

/** One round, in which neighbours meet. */
export function* play(name: string, slots: readonly Slot[]): Rounds<{ winners: Slot[]; losers: Slot[] }> {
  const pairs = Array.from({ length: slots.length / 2 }, (_, pair) => slots.slice(2 * pair, 2 * pair + 2));
  const series = yield { name, pairs };
  return {
    winners: series.map(({ winner }) => winner ?? undefined),
    losers: series.map(({ versionIds, winner }) => versionIds.find((id) => id !== winner)),
  };
}

/** Places bots by the round in which they lost the last of their `lives`. */
export function bySurvival(lives: number): System["merit"] {
  return (id, careers) => {
    const losses = careers.get(id)?.filter(({ winner }) => winner !== id);
    return { by: [losses?.[lives - 1]?.round ?? Number.MAX_SAFE_INTEGER] };
  };
}

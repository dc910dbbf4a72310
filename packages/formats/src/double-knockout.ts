// A first loss drops a bot to the lower bracket, and a second puts it out. The winners of the two brackets meet in the final.
import { bracketFormat } from "./bracket.ts";
import { bySurvival, play, seededSlots } from "./knockout.ts";

const upperName = (round: number, bots: number): string =>
  bots === 2 ? "Upper final" : `Upper round ${round}`;

export const doubleKnockout = bracketFormat({
  id: "double-knockout",
  allowsDraws: false,
  *rounds(seeds) {
    if (seeds.length < 2) return;
    let { winners: upper, losers: lower } = yield* play(upperName(1, seeds.length), seededSlots(seeds));
    for (let round = 2; upper.length > 1; round++) {
      // The lower bracket halves, and then its survivors meet those who have just dropped.
      const survivors = (yield* play(`Lower round ${2 * round - 3}`, lower)).winners;
      const { winners, losers } = yield* play(upperName(round, upper.length), upper);
      // Dropping to the far end in every other round puts rematches off.
      const dropped = round % 2 === 0 ? losers.toReversed() : losers;
      const merged = survivors.flatMap((id, index) => [dropped[index], id]);
      upper = winners;
      lower = (yield* play(merged.length === 2 ? "Lower final" : `Lower round ${2 * round - 2}`, merged))
        .winners;
    }
    const finalists = [...upper, ...lower];
    const { winners } = yield* play("Final", finalists);
    // The upper bracket's winner has a life to spare.
    if (winners[0] === lower[0]) yield* play("Deciding final", finalists);
  },
  merit: bySurvival(2),
});

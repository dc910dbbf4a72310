// Everyone plays every round, against a bot with as many points that it hasn't met. A win or a bye gives a point, and a draw half.
import { bracketFormat, type Career, careersOf } from "./bracket.ts";
import type { Series } from "./format.ts";

type Careers = ReadonlyMap<number, Career>;

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
const pointsIn = ({ winner }: Series, id: number): number => (winner === null ? 0.5 : Number(winner === id));
const pointsOf = (id: number, careers: Careers): number =>
  sum(careers.get(id)?.map((series) => pointsIn(series, id)) ?? []);

export const swiss = bracketFormat({
  id: "swiss",
  allowsDraws: true,
  *rounds(seeds) {
    const played: Series[][] = [];
    // With this many rounds at most one bot wins them all. It is never more than half the field, so a pairing always exists.
    while (2 ** played.length < seeds.length)
      played.push(
        yield { name: `Round ${played.length + 1}`, pairs: pairRound(seeds, careersOf(seeds, played)) },
      );
  },
  merit(id, careers, seed) {
    // As in chess, a bye counts as a win against someone with one's own points.
    const met = (careers.get(id) ?? []).map((series) => ({
      own: pointsIn(series, id),
      theirs: pointsOf(series.versionIds.find((other) => other !== id) ?? id, careers),
    }));
    const [points, buchholz] = [pointsOf(id, careers), sum(met.map(({ theirs }) => theirs))];
    const sonnebornBerger = sum(met.map(({ own, theirs }) => own * theirs));
    return { by: [points, buchholz, sonnebornBerger, -seed], shown: { points, buchholz, sonnebornBerger } };
  },
});

/** In an odd field, the bye goes to the lowest bot that hasn't had one. */
function pairRound(seeds: readonly number[], careers: Careers): number[][] {
  const points = new Map(seeds.map((id) => [id, pointsOf(id, careers)]));
  const order = seeds.toSorted((a, b) => (points.get(b) as number) - (points.get(a) as number));

  /** The top half of each group with equal points meets its bottom half, as far as that repeats no pairing. */
  const pairUp = ([top, ...rest]: number[]): number[][] | undefined => {
    if (top === undefined) return [];
    const group = rest.filter((id) => points.get(id) === points.get(top));
    const middle = Math.floor((group.length - 1) / 2);
    const rivals = [...group.slice(middle), ...group.slice(0, middle).reverse(), ...rest.slice(group.length)];
    for (const rival of rivals) {
      const hasMet = careers.get(top)?.some(({ versionIds }) => versionIds.includes(rival));
      const others = !hasMet && pairUp(rest.filter((id) => id !== rival));
      if (others) return [[top, rival], ...others];
    }
    return undefined;
  };

  if (order.length % 2 === 0) return pairUp(order) as number[][];
  for (const bye of order.toReversed()) {
    const hasHadOne = careers.get(bye)?.some(({ decidedBy }) => decidedBy === "bye");
    const pairs = !hasHadOne && pairUp(order.filter((id) => id !== bye));
    if (pairs) return [...pairs, [bye]];
  }
  throw new Error("A Swiss round has no pairing.");
}

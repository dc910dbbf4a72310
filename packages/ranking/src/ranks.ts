type Direction = "higher" | "lower";

export interface Scored {
  name: string;
  score: number;
  tiebreak: number | null;
  /** Faults for which the game has no score. Each ranks a bot below those with fewer. */
  forfeits?: number | undefined;
}

export interface Order {
  better: Direction;
  tiebreak?: Direction | undefined;
}

const { compare: byName } = new Intl.Collator("en");

const bestFirst = (a: number, b: number, better: Direction): number => (better === "lower" ? a - b : b - a);

/** Best first. Equals share a rank (1, 2, 2, 4), and stand in the order of their names. */
export function rank<Item extends Scored>(items: readonly Item[], order: Order): (Item & { rank: number })[] {
  const compare = (a: Item, b: Item): number =>
    (a.forfeits ?? 0) - (b.forfeits ?? 0) ||
    bestFirst(a.score, b.score, order.better) ||
    (order.tiebreak ? bestFirst(a.tiebreak ?? 0, b.tiebreak ?? 0, order.tiebreak) : 0);

  const ranked: (Item & { rank: number })[] = [];
  for (const item of items.toSorted((a, b) => compare(a, b) || byName(a.name, b.name))) {
    const above = ranked.at(-1);
    ranked.push({ rank: above && compare(above, item) === 0 ? above.rank : ranked.length + 1, ...item });
  }
  return ranked;
}

interface Placed {
  botId: string;
  name: string;
  rank: number;
  score: number;
}

export interface RankChange {
  botId: string;
  name: string;
  from: number | null;
  to: number | null;
  score: number;
}

/** Who entered or moved, in their new order, and then who left. */
export function rankChanges(before: readonly Placed[], after: readonly Placed[]): RankChange[] {
  const ranksOf = (items: readonly Placed[]) => new Map(items.map((item) => [item.botId, item.rank]));
  const [from, to] = [ranksOf(before), ranksOf(after)];
  return [...after, ...before.filter(({ botId }) => !to.has(botId))]
    .map(({ botId, name, score }) => ({
      botId,
      name,
      from: from.get(botId) ?? null,
      to: to.get(botId) ?? null,
      score,
    }))
    .filter((change) => change.from !== change.to);
}

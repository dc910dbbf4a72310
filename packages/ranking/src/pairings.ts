import type { Contender } from "./field.ts";

export interface Entrant extends Contender {
  role: string;
}

/**
 * The matches that a version owes, each by seat: one alone in a solo game, and otherwise one for each
 * opponent and each seat that it can take. Two bots of one role thus meet twice, and neither has the edge.
 */
export function pairingsOf<Version extends Entrant>(
  version: Version,
  others: readonly Version[],
  seats: readonly string[],
): Version[][] {
  if (seats.length === 1) return [[version]];
  return others
    .filter((other) => other.botId !== version.botId)
    .flatMap((other) => [
      [other, version],
      [version, other],
    ])
    .filter((pair) => pair.every(({ role }, seat) => role === seats[seat]));
}

/** Every match of a round robin, once. */
export function allPairings<Version extends Entrant>(
  versions: readonly Version[],
  seats: readonly string[],
): Version[][] {
  return versions.flatMap((version, index) => pairingsOf(version, versions.slice(0, index), seats));
}

/** As many as `allPairings` has, if no bot has two versions. */
export function countPairings(versions: readonly Entrant[], seats: readonly string[]): number {
  const [first = 0, second = 1] = seats.map((seat) => versions.filter(({ role }) => role === seat).length);
  return first * (seats[0] === seats[1] ? second - 1 : second);
}

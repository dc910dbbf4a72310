import type { Contender } from "./field.ts";

export interface Entrant extends Contender {
  role: string;
}

/** The matches that a version owes in a two-seat round robin, each by seat. */
export function pairingsOf<Version extends Entrant>(
  version: Version,
  others: readonly Version[],
  seats: readonly string[],
): Version[][] {
  const seat = seats.indexOf(version.role);
  return others
    .filter((other) => other.role === seats[1 - seat] && other.botId !== version.botId)
    .map((other) => (seat === 0 ? [version, other] : [other, version]));
}

/** Every match of a round robin, once. */
export function allPairings<Version extends Entrant>(
  versions: readonly Version[],
  seats: readonly string[],
): Version[][] {
  return versions.flatMap((version, index) => pairingsOf(version, versions.slice(0, index), seats));
}

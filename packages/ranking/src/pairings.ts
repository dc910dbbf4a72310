import type { Contender } from "./field.ts";

export interface Entrant extends Contender {
  role: string;
}

/** The matches that a version owes in a two-seat round robin, each as version ids by seat. */
export function pairingsOf(
  version: Entrant,
  others: readonly Entrant[],
  seats: readonly string[],
): number[][] {
  const seat = seats.indexOf(version.role);
  return others
    .filter((other) => other.role === seats[1 - seat] && other.botId !== version.botId)
    .map((other) => (seat === 0 ? [version.id, other.id] : [other.id, version.id]));
}

/** Every match of a round robin, once. */
export function allPairings(versions: readonly Entrant[], seats: readonly string[]): number[][] {
  return versions.flatMap((version, index) => pairingsOf(version, versions.slice(0, index), seats));
}

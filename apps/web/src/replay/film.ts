import type { PlayedGame } from "@hilltop/contract";
import type { Draw, Film } from "@hilltop/games/drawing";
import type { Replay } from "@hilltop/games/types";

export type ViewedSeat = Pick<
  PlayedGame["seats"][number],
  "name" | "role" | "team" | "score" | "rank" | "fault" | "log" | "turns"
>;

interface Filmed {
  setup?: unknown;
  moves: unknown[] | null;
  seats: readonly { name: string }[];
}

/** A name for each seat. Seats with one name are told apart by their numbers. */
export function labelsOf(seats: Filmed["seats"]): string[] {
  const byName = Map.groupBy(seats, ({ name }) => name);
  return seats.map(({ name }, index) =>
    byName.get(name)?.length === 1 ? name : `${name} (seat ${index + 1})`,
  );
}

export function filmOf({ setup, moves, seats }: Filmed, draw: Draw | undefined): Film | undefined {
  return orNothing(() => (moves ? draw?.({ setup, moves } as Replay, labelsOf(seats)) : undefined));
}

/** Where a drawing fails, as on a replay of older rules, the moves are shown as they are. */
export function orNothing<Value>(make: () => Value): Value | undefined {
  try {
    return make();
  } catch {
    return undefined;
  }
}

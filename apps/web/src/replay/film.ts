import type { PlayedGame } from "@hilltop/contract";
import { coloursOf } from "@hilltop/contract/colours";
import { labelsOf, type Named } from "@hilltop/contract/results";
import type { Draw, Film } from "@hilltop/games/drawing";
import type { Replay } from "@hilltop/games/types";

export type ViewedSeat = Pick<
  PlayedGame["seats"][number],
  "name" | "role" | "team" | "score" | "rank" | "fault" | "log" | "turns" | "askedAt"
> & { isHouse?: boolean };

export interface ViewedGame extends Pick<PlayedGame, "setup" | "moves"> {
  seats: ViewedSeat[];
  reason?: string | null | undefined;
  areAnswers?: boolean | undefined;
}

interface Filmed {
  setup?: unknown;
  moves: unknown[] | null;
  seats: readonly Named[];
}

export function filmOf({ setup, moves, seats }: Filmed, draw: Draw | undefined): Film | undefined {
  return orNothing(() =>
    moves ? draw?.({ setup, moves } as Replay, labelsOf(seats), coloursOf(seats)) : undefined,
  );
}

/** Where a drawing fails, as on a replay of older rules, the moves are shown as they are. */
export function orNothing<Value>(make: () => Value): Value | undefined {
  try {
    return make();
  } catch {
    return undefined;
  }
}

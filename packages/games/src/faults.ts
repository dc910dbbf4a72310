import { formatOf } from "@hilltop/formats";
import type { FaultKind, Game, GameDefaults } from "./types.ts";

/** The faults that disqualify a bot under an arena's `onFault`. */
export function fatalFaultsOf(game: Game, onFault: GameDefaults["onFault"]): readonly FaultKind[] {
  return onFault === "disqualify" ? game.fatalFaults : [];
}

/** Where scores are summed, only the game can say what a forfeit is worth: 0 might be the best score. */
export function canForfeit(game: Game): boolean {
  return (
    game.forfeit !== undefined || formatOf(game).traits.judgesBy === "place" || game.fatalFaults.length === 0
  );
}

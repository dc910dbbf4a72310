import type { FaultKind, Game, GameDefaults } from "./types.ts";

/** The faults that disqualify a bot under an arena's `onFault`. */
export function fatalFaultsOf(game: Game, onFault: GameDefaults["onFault"]): readonly FaultKind[] {
  return onFault === "disqualify" ? game.fatalFaults : [];
}

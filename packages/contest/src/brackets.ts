// When a bracket is drawn, and when its rounds are shown. Who meets whom is up to its format.
import { Refusal } from "@hilltop/contract";
import { type Game, termsOf } from "@hilltop/games";
import { type Calendar, isFrozen, isInFreezeTime, liveOf, rerunOf } from "./phases.ts";
import type { Decision, TournamentState } from "./state.ts";

export const isBracket = (game: Game, { play }: Pick<TournamentState, "play">): boolean =>
  !!termsOf(game, play).format.traits.hasBracket;

const inPlay = (state: Calendar): TournamentState[] => [liveOf(state), rerunOf(state) ?? []].flat();

export const awaitsDraw = (state: Calendar, game: Game): boolean =>
  inPlay(state).some((each) => isBracket(game, each) && !each.bracket);

export interface BracketNews {
  tournamentId: string;
  played: number;
  isOver: boolean;
}

/** Lifting a ban can take a bracket back to an earlier round. The later ones are then shown anew. */
export function noteBrackets({ tournaments }: Decision, news: readonly BracketNews[]): void {
  for (const { tournamentId, played, isOver } of news) {
    const tournament = tournaments.find(({ id }) => id === tournamentId) as TournamentState;
    tournament.bracket = { played, isOver, revealed: Math.min(played, tournament.bracket?.revealed ?? 0) };
  }
}

/** Holds rounds back if the host wants that, and otherwise shows each as it ends. */
export function followBrackets(state: Decision): void {
  const { arena } = state;
  const hasMoreToShow = inPlay(state).some(
    ({ bracket }) => bracket && (!bracket.isOver || bracket.revealed < bracket.played),
  );
  arena.heldAt = arena.revealsRounds && hasMoreToShow ? (arena.heldAt ?? arena.now) : null;
  if (!isFrozen(arena)) showRounds(state, liveOf(state).bracket?.played ?? 0);
}

/** Shows the next round that is held back, or else ends the freeze. Naming the `round` makes a second request harmless. */
export function reveal(state: Decision, { round }: { round?: number | undefined }): void {
  const { arena } = state;
  const { played = 0, revealed = 0, isOver = false } = liveOf(state).bracket ?? {};
  if (round !== undefined && round <= revealed) return;
  if (!arena.heldAt && (isFrozen(arena) || arena.isRevealed)) arena.isRevealed = true;
  else if (!arena.heldAt)
    throw new Refusal(
      409,
      arena.revealsRounds ? "There is no round to reveal just now." : "This arena is not frozen.",
    );
  else if (rerunOf(state))
    throw new Refusal(409, "The next round is that of a new draw, which hasn't been played yet.");
  else if (revealed === played) throw new Refusal(409, "The next round hasn't been played to its end yet.");
  else if (round !== undefined && round > revealed + 1)
    throw new Refusal(409, `Round ${revealed + 1} comes first.`, "round");
  else {
    showRounds(state, revealed + 1);
    arena.isRevealed ||= isOver && revealed + 1 === played && isInFreezeTime(arena);
  }
}

function showRounds(state: Decision, upTo: number): void {
  const { bracket } = liveOf(state);
  while (bracket && bracket.revealed < upTo)
    state.tasks.push({ kind: "announce-round", round: ++bracket.revealed });
}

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

const hasMoreToShow = (state: Calendar): boolean =>
  inPlay(state).some(({ bracket }) => bracket && (!bracket.isOver || bracket.revealed < bracket.played));

/** Whether results are hidden until a bracket's rounds have been revealed, one by one. */
export const holdsRounds = (state: Calendar): boolean =>
  !!state.arena.heldAt && (hasMoreToShow(state) || !!rerunOf(state));

/**
 * Holds rounds back if the host wants that, and otherwise shows each as it ends. Only the host ends a hold: if it ended when a
 * draw is discarded, that draw's games would give away those of the next.
 */
export function followBrackets(state: Decision): void {
  const { arena } = state;
  if (!arena.revealsRounds) arena.heldAt = null;
  else if (hasMoreToShow(state)) arena.heldAt ??= arena.now;
  if (!isFrozen(arena)) showRounds(state, liveOf(state).bracket?.played ?? 0);
}

/** Shows the next round that is held back, and ends the freeze if none is left. Naming the `round` makes a second request harmless. */
export function reveal(state: Decision, { round }: { round?: number | undefined }): void {
  const { arena } = state;
  if (round !== undefined && round <= (liveOf(state).bracket?.revealed ?? 0)) return;
  const endsFreeze = arena.heldAt ? round === undefined : isFrozen(arena) || arena.isRevealed;
  if (holdsRounds(state)) showNextRound(state, round);
  else if (!endsFreeze)
    throw new Refusal(
      409,
      arena.revealsRounds ? "There is no round to reveal just now." : "This arena is not frozen.",
    );
  if (holdsRounds(state)) return;
  arena.heldAt = null;
  arena.isRevealed ||= isInFreezeTime(arena);
}

function showNextRound(state: Decision, round: number | undefined): void {
  const { played = 0, revealed = 0 } = liveOf(state).bracket ?? {};
  if (rerunOf(state))
    throw new Refusal(409, "The next round is that of a new draw, which hasn't been played yet.");
  if (revealed === played) throw new Refusal(409, "The next round hasn't been played to its end yet.");
  if (round !== undefined && round > revealed + 1)
    throw new Refusal(409, `Round ${revealed + 1} comes first.`, "round");
  showRounds(state, revealed + 1);
}

function showRounds(state: Decision, upTo: number): void {
  const { bracket } = liveOf(state);
  while (bracket && bracket.revealed < upTo)
    state.tasks.push({ kind: "announce-round", round: ++bracket.revealed });
}

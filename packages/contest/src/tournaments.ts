// Reruns, the final run and reopening: every way in which one tournament takes another's place.
import { isDeepStrictEqual } from "node:util";
import { type PlaySettings, Refusal, type Seed } from "@hilltop/contract";
import { type Game, withPatch } from "@hilltop/games";
import { PRICES_VERSION } from "@hilltop/sandbox/counting/prices";
import { askForRevision, type Calendar, hasClosed, isOver, liveOf, owesFinalRun, rerunOf } from "./phases.ts";
import type { ArenaSettings, Decision, Means, TournamentState } from "./state.ts";

const drawSeed = (means: Means): string => `seed_${means.drawId()}`;

/** The settings that a rerun would have. Once the arena is over, they are those of its final run. */
export const nextPlayOf = ({ arena }: Calendar, game: Game): PlaySettings =>
  arena.finalRun && isOver(arena) ? withPatch(game, arena.play, arena.finalRun) : arena.play;

/** The clock that a new bot must be fit for. It is the counted one if that is in use, or is to be. */
export const clockOf = ({ play, finalRun }: ArenaSettings, live = play): PlaySettings["clock"] =>
  [play, finalRun, live].some((each) => each?.clock === "counted") ? "counted" : "cpu";

export const hasOtherPrices = ({
  play,
  pricesVersion,
}: Pick<TournamentState, "play" | "pricesVersion">): boolean =>
  play.clock === "counted" && pricesVersion !== PRICES_VERSION;

/** Whether anyone may have read this seed: it was final, or its tournament has been replaced. */
function isShown(state: Calendar, seed: Seed): boolean {
  const isLive = `${liveOf(state).play.seed}` === `${seed}`;
  return state.tournaments.some(
    ({ play, phase, wasFinal }) =>
      `${play.seed}` === `${seed}` && (wasFinal || (phase === "retired" && !isLive)),
  );
}

export function startRerun(state: Decision, { seed }: { seed?: Seed | undefined }, means: Means): void {
  const [{ arena }, { game }, running] = [state, means, rerunOf(state)];
  if (!game) throw new Refusal(503, "This server doesn't have the arena's game.");
  if (running) throw new Refusal(409, `The rerun ${running.id} is still running. Wait for it, or cancel it.`);
  seed ??= owesFinalRun(state) ? drawSeed(means) : arena.play.seed;
  if (liveOf(state).sealedAtVersion !== null && isShown(state, seed))
    throw new Refusal(
      409,
      "That seed has been shown, and newcomers would play on it. Choose another.",
      "seed",
    );
  state.tournaments.push({
    ...{ id: means.drawId(), phase: "rerun", play: { ...nextPlayOf(state, game), seed } },
    ...{
      rulesVersion: game.rulesVersion,
      pricesVersion: PRICES_VERSION,
      previousSeed: arena.play.seed,
      lastVersionId: state.newestVersionId,
    },
    ...{ isFinalRun: isOver(arena), wasFinal: false, sealedAtVersion: null, matchesBooked: 0, bracket: null },
  });
  askForRevision(state);
}

function end(state: Decision, tournament: TournamentState, phase: "retired" | "cancelled"): void {
  tournament.phase = phase;
  state.tasks.push({ kind: "drop-work", tournamentId: tournament.id });
}

export function cancelRerun(state: Decision, { id }: { id: string }): void {
  const rerun = state.tournaments.find((each) => each.id === id);
  if (rerun?.phase === "cancelled") return;
  if (rerun?.phase !== "rerun")
    throw new Refusal(409, "Only a rerun that is still running can be cancelled.");
  end(state, rerun, "cancelled");
  askForRevision(state);
}

/** Swaps the live tournament for its complete rerun. */
export function promoteRerun(state: Decision): void {
  const [{ arena }, rerun] = [state, rerunOf(state) as TournamentState];
  end(state, liveOf(state), "retired");
  rerun.phase = "live";
  if (arena.play.seed === rerun.previousSeed) arena.play = { ...arena.play, seed: rerun.play.seed };
}

/** Where no match has been booked yet, there is nothing to rerun, and new settings apply at once. */
export function applyIfUnplayed(state: Decision): void {
  const [{ arena }, live] = [state, liveOf(state)];
  if (
    rerunOf(state) ||
    hasClosed(arena) ||
    live.matchesBooked > 0 ||
    live.bracket ||
    isDeepStrictEqual(live.play, arena.play)
  )
    return;
  [live.play, live.pricesVersion] = [arena.play, PRICES_VERSION];
  state.tasks.push({ kind: "drop-work", tournamentId: live.id });
  if (state.bots.length > 0) askForRevision(state);
}

/**
 * The arena is open to someone again, so its next closing gets a final run of its own. Newcomers must not play on a seed that has
 * been shown, and can't join a bracket that is drawn: they are kept out of such a tournament, and a rerun takes its place.
 */
export function reopen(state: Decision, means: Means): void {
  const [{ arena }, live, rerun] = [state, liveOf(state), rerunOf(state)];
  const isSpoilt = (tournament: TournamentState | undefined) =>
    !!tournament && (!!tournament.bracket || isShown(state, tournament.play.seed));
  if (rerun && (isSpoilt(rerun) || (rerun.isFinalRun && !live.isFinalRun && arena.finalRun)))
    cancelRerun(state, rerun);
  for (const tournament of state.tournaments) tournament.isFinalRun = false;
  Object.assign(arena, { final: false, isFinalAnnounced: false });
  if (isSpoilt(live)) live.sealedAtVersion ??= state.newestVersionId;
  if (isShown(state, arena.play.seed)) arena.play = { ...arena.play, seed: drawSeed(means) };
  if (!rerunOf(state) && (isSpoilt(live) || isSpoilt(rerun))) startRerun(state, {}, means);
}

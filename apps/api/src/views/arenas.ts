import { isDeepStrictEqual } from "node:util";
import * as contest from "@hilltop/contest";
import type { Arena, PlaySettings, Progress, Tournament } from "@hilltop/contract";
import { type GameOutline, termsOf } from "@hilltop/games";
import * as store from "@hilltop/store";
import { accessOf, arenaAsSeen, hiddenAfter, may, maySeeSeed, type Viewer } from "../access.ts";
import { type Context, outlineFor } from "../context.ts";

const CANCELLED =
  "A host has cancelled the final run. A rerun plays it, and to turn it off makes these results final.";

/** Names the format and the ranking where they are the game's own. */
function spelledOut<Play extends PlaySettings>(game: GameOutline, play: Play): Play {
  const { format, ranking } = termsOf(game, play);
  return { ...play, format: format.id, ranking };
}

const flagsOf = (arena: store.ArenaRow) => ({
  opened: contest.hasOpened(arena),
  frozen: contest.isFrozen(arena),
  closed: contest.hasClosed(arena),
});

/** How many matches a bracket has had tells how its series went. */
const countsAsSeen = (
  viewer: Viewer,
  { matchesDone, matchesTotal }: Omit<store.TournamentProgress, "blockedReason">,
) =>
  viewer.arena.heldAt && hiddenAfter(viewer)
    ? { matchesDone: 0, matchesTotal: 0 }
    : { matchesDone, matchesTotal };

export function progressAsSeen(viewer: Viewer, work: store.Work): Progress {
  const arena = arenaAsSeen(viewer);
  return {
    ...work,
    ...countsAsSeen(viewer, work),
    ...flagsOf(arena),
    revision: arena.revision,
    final: arena.final,
    closesAt: arena.closesAt?.toISOString() ?? null,
  };
}

export async function showArena(context: Context, viewer: Viewer): Promise<Arena> {
  const [{ db, games }, arena, isStaff] = [context, arenaAsSeen(viewer), may(viewer, "seeHidden")];
  const [game, outline] = [games.get(arena.game), outlineFor(context, arena)];
  const state = await store.loadContest(db, arena, { userId: viewer.user?.id });
  const live = contest.liveOf(state);
  const shown = hiddenAfter(viewer)
    ? await store.describeRevision(db, arena, arena.revision)
    : { ...live, tournamentId: live.id };
  const { format, ranking } = termsOf(outline, shown.play);
  // A final run that is still to come brings the new settings by itself.
  const next = game && contest.phaseOf(state) !== "final-run" ? contest.nextPlayOf(state, game) : live.play;
  const { team = null, closesAt: extension } = contest.placeOf(state, viewer.user?.id ?? "") ?? {};
  return {
    ...arena,
    ...flagsOf(arena),
    phase: contest.phaseOf(state),
    roles: outline.roles.map(({ id }) => id),
    settings: {
      ...spelledOut(outline, contest.settingsOf(arena)),
      seed: maySeeSeed(viewer, state, arena) ? arena.play.seed : undefined,
    },
    traits: { ...format.traits, ranking, hasBracket: !!(format.traits.hasBracket || live.bracket) },
    holdsRounds: contest.holdsRounds(state),
    waitingFor: contest.isFinalRunCancelled(state) ? CANCELLED : arena.waitingFor,
    isCounted: contest.clockOf(arena, live.play) === "counted",
    verifiableBy: contest.isVerifiable(state) ? "anyone" : "staff",
    needsRerun:
      contest.hasOtherPrices(live) ||
      !isDeepStrictEqual(spelledOut(outline, live.play), spelledOut(outline, next)) ||
      live.rulesVersion !== (game ?? live).rulesVersion,
    extendedTo: (isStaff && arena.extendedTo?.toISOString()) || null,
    you: {
      access: accessOf(viewer),
      team,
      closesAt: contest.deadlineOf(arena, extension)?.toISOString() ?? null,
      isOpen: (contest.hasOpened(arena) || isStaff) && !contest.hasClosed(arena, extension),
    },
    bots: await store.countBots(db, arena.id),
    liveTournamentId: shown.tournamentId,
    rerunId: contest.rerunOf(state)?.id ?? null,
    createdAt: arena.createdAt.toISOString(),
  };
}

export async function showTournament(context: Context, id: string, viewer: Viewer): Promise<Tournament> {
  const [{ db }, { arena }] = [context, viewer];
  const { phase, play, rulesVersion, pricesVersion, createdAt } = await store.findTournament(db, id);
  const { matchesDone, matchesTotal, blockedReason } = await store.tournamentProgress(db, id);

  let status: Tournament["status"] = "finished";
  if (phase === "cancelled") status = "cancelled";
  else if (blockedReason !== null) status = "blocked";
  else if (phase === "rerun" || (phase === "live" && matchesDone < matchesTotal)) status = "running";

  const showsSeed = maySeeSeed(viewer, await store.loadContest(db, arena), { phase, play });
  return {
    ...{ id, status, ...countsAsSeen(viewer, { matchesDone, matchesTotal }), rulesVersion, pricesVersion },
    arena: arena.slug,
    live: phase === "live",
    settings: {
      ...spelledOut(outlineFor(context, arena), play),
      seed: showsSeed ? play.seed : undefined,
    },
    blockedReason: (may(viewer, "seeHidden") && blockedReason) || undefined,
    createdAt: createdAt.toISOString(),
  };
}

import { isDeepStrictEqual } from "node:util";
import type { Arena, PlaySettings, Tournament } from "@hilltop/contract";
import { type GameOutline, termsOf } from "@hilltop/games";
import * as store from "@hilltop/store";
import { accessOf, may, type Viewer } from "../access.ts";
import { type Context, outlineFor } from "../context.ts";
import { arenaAsSeen, hiddenAfter } from "./freeze.ts";
import { maySeeSeed } from "./seeds.ts";

/** Names the format and the ranking where they are the game's own. */
function spelledOut<Play extends PlaySettings>(game: GameOutline, play: Play): Play {
  const { format, ranking } = termsOf(game, play);
  return { ...play, format: format.id, ranking };
}

/** The tournament behind the leaderboards that this viewer sees. */
export async function tournamentAsSeen(db: store.Db, viewer: Viewer): Promise<store.TournamentRow> {
  const arena = arenaAsSeen(viewer);
  const id = hiddenAfter(viewer) && (await store.describeRevision(db, arena, arena.revision)).tournamentId;
  return id ? store.findTournament(db, id) : (await store.currentTournaments(db, arena.id)).live;
}

export async function showArena(context: Context, viewer: Viewer): Promise<Arena> {
  const [{ db, games }, arena] = [context, arenaAsSeen(viewer)];
  const game = await outlineFor(context, arena);
  const current = await store.currentTournaments(db, arena.id);
  const { live, rerun } = current;
  const shown = hiddenAfter(viewer) ? await tournamentAsSeen(db, viewer) : live;
  const { format, ranking } = termsOf(game, shown.play);
  const { rulesVersion = live.rulesVersion } = games.get(arena.game) ?? {};
  const hasOtherSettings =
    live.id !== arena.finalTournamentId &&
    !isDeepStrictEqual(spelledOut(game, live.play), spelledOut(game, arena.play));
  const { team = null, closesAt: extension = null } = viewer.place ?? {};
  const deadline = arena.closesAt && extension && extension > arena.closesAt ? extension : arena.closesAt;
  return {
    ...arena,
    roles: game.roles.map(({ id }) => id),
    settings: {
      ...spelledOut(game, store.settingsOf(arena)),
      seed: maySeeSeed(viewer, arena, current) ? arena.play.seed : undefined,
    },
    traits: { ...format.traits, ranking },
    needsRerun: hasOtherSettings || live.rulesVersion !== rulesVersion,
    frozen: store.isFrozen(arena),
    you: {
      access: accessOf(viewer),
      team,
      closesAt: deadline?.toISOString() ?? null,
      isOpen: (arena.opened || may(viewer, "enterFreely")) && store.closedMsFor(arena, extension) < 0,
    },
    bots: await store.countBots(db, arena.id),
    liveTournamentId: shown.id,
    rerunId: rerun?.id ?? null,
    createdAt: arena.createdAt.toISOString(),
  };
}

export async function showTournament(context: Context, id: string, viewer: Viewer): Promise<Tournament> {
  const [{ db }, { arena }] = [context, viewer];
  const { phase, play, rulesVersion, createdAt } = await store.findTournament(db, id);
  const { matchesDone, matchesTotal, blockedReason } = await store.tournamentProgress(db, id);

  let status: Tournament["status"] = "finished";
  if (phase === "cancelled") status = "cancelled";
  else if (blockedReason !== null) status = "blocked";
  else if (phase === "rerun" || (phase === "live" && matchesDone < matchesTotal)) status = "running";

  const showsSeed = maySeeSeed(viewer, { phase, play }, await store.currentTournaments(db, arena.id));
  return {
    ...{ id, status, matchesDone, matchesTotal, rulesVersion },
    arena: arena.slug,
    live: phase === "live",
    settings: {
      ...spelledOut(await outlineFor(context, arena), play),
      seed: showsSeed ? play.seed : undefined,
    },
    blockedReason: (may(viewer, "seeHidden") && blockedReason) || undefined,
    createdAt: createdAt.toISOString(),
  };
}

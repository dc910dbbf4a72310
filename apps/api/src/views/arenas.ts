import { isDeepStrictEqual } from "node:util";
import type { Arena, PlaySettings, Tournament, User } from "@hilltop/contract";
import { type Game, termsOf } from "@hilltop/games";
import * as store from "@hilltop/store";
import type { Context } from "../context.ts";
import { maySeeSeed } from "./seeds.ts";

/** Names the format and the ranking where they are the game's own. That can't be done once the game has gone. */
function spelledOut<Play extends PlaySettings>(game: Game | undefined, play: Play): Play {
  if (!game) return play;
  const { format, ranking } = termsOf(game, play);
  return { ...play, format: format.id, ranking };
}

export async function showArena(
  { db, games }: Context,
  arena: store.ArenaRow,
  user: User | null,
): Promise<Arena> {
  const game = games.get(arena.game);
  const current = await store.currentTournaments(db, arena.id);
  const { live, rerun } = current;
  const seed = maySeeSeed(user, arena, arena, current) ? arena.play.seed : undefined;
  const terms = game && termsOf(game, live.play);
  return {
    ...arena,
    roles: game?.roles.map(({ id }) => id) ?? [],
    settings: { ...spelledOut(game, store.settingsOf(arena)), seed },
    traits: terms
      ? { ...terms.format.traits, ranking: terms.ranking }
      : { ranking: "mean", hasOpponents: true, hasGrid: false },
    needsRerun:
      !isDeepStrictEqual(spelledOut(game, live.play), spelledOut(game, arena.play)) ||
      (!!game && live.rulesVersion !== game.rulesVersion),
    bots: await store.countBots(db, arena.id),
    liveTournamentId: live.id,
    rerunId: rerun?.id ?? null,
    createdAt: arena.createdAt.toISOString(),
  };
}

export async function showTournament(
  { db, games }: Context,
  id: string,
  user: User | null,
): Promise<Tournament> {
  const { arenaId, phase, play, rulesVersion, createdAt } = await store.findTournament(db, id);
  const arena = await store.findArena(db, { id: arenaId });
  const { matchesDone, matchesTotal, blockedReason } = await store.tournamentProgress(db, id);
  const current = await store.currentTournaments(db, arenaId);

  let status: Tournament["status"] = "finished";
  if (phase === "cancelled") status = "cancelled";
  else if (blockedReason !== null) status = "blocked";
  else if (phase === "rerun" || (phase === "live" && matchesDone < matchesTotal)) status = "running";

  const showsSeed = maySeeSeed(user, { phase, play }, arena, current);
  return {
    ...{ id, status, matchesDone, matchesTotal, rulesVersion },
    arena: arena.slug,
    live: phase === "live",
    settings: { ...spelledOut(games.get(arena.game), play), seed: showsSeed ? play.seed : undefined },
    blockedReason: (user?.admin && blockedReason) || undefined,
    createdAt: createdAt.toISOString(),
  };
}

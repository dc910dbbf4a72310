import { isDeepStrictEqual } from "node:util";
import type { Arena, Tournament, User } from "@hilltop/contract";
import * as store from "@hilltop/store";
import type { Context } from "../context.ts";
import { maySeeSeed } from "./seeds.ts";

export async function showArena(
  { db, games }: Context,
  arena: store.ArenaRow,
  user: User | null,
): Promise<Arena> {
  const game = games.get(arena.game);
  const current = await store.currentTournaments(db, arena.id);
  const { live, rerun } = current;
  const seed = maySeeSeed(user, arena, arena, current) ? arena.play.seed : undefined;
  return {
    ...arena,
    roles: game?.roles.map(({ id }) => id) ?? [],
    settings: { ...store.settingsOf(arena), seed },
    needsRerun:
      !isDeepStrictEqual(live.play, arena.play) || (!!game && live.rulesVersion !== game.rulesVersion),
    bots: await store.countBots(db, arena.id),
    liveTournamentId: live.id,
    rerunId: rerun?.id ?? null,
    createdAt: arena.createdAt.toISOString(),
  };
}

export async function showTournament({ db }: Context, id: string, user: User | null): Promise<Tournament> {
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
    settings: { ...play, seed: showsSeed ? play.seed : undefined },
    blockedReason: (user?.admin && blockedReason) || undefined,
    createdAt: createdAt.toISOString(),
  };
}

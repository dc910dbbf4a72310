import { isDeepStrictEqual } from "node:util";
import type { Standing } from "@hilltop/contract";
import { boardOrderOf } from "@hilltop/games";
import { rank, rankChanges } from "@hilltop/ranking";
import * as store from "@hilltop/store";
import { gameOf, type Job } from "../context.ts";
import { type Step, stepTournaments } from "../revision/field.ts";
import { pauseAfter } from "../revision/pause.ts";
import { updateVersions } from "../revision/versions.ts";

/** In one transaction, books what an arena owes, and brings its statuses and leaderboards up to date with its results. */
export const reviseArena: Job = (context, task) =>
  store.withArena(context.db, task.arenaId, async (tx, arena) => {
    if (!(await store.finishTask(tx, task))) return;
    const startedAt = performance.now();
    const current = await store.currentTournaments(tx, arena.id);
    const step = await stepTournaments(tx, current, gameOf(context, arena));
    await updateVersions(step);
    const { replaced, gatherMs, waitingFor = null } = step.standings;
    await store.unbookVersions(tx, [...replaced]);
    // With those versions' matches dropped, there may be more to book, or a rerun may be complete.
    if (replaced.size > 0) await store.requestRevision(tx, arena.id);
    else if (gatherMs) await store.requestRevision(tx, arena.id, gatherMs);
    await store.announceProblems(tx, arena);

    const liveId = step.scope.tournament.id;
    const boards = await compareWithLatest(arena, step);
    const isNews = liveId !== current.live.id || boards.some((board) => board.changed);
    const revision = isNews ? await store.publishRevision(tx, arena, liveId, boards) : arena.revision;
    const isSettled =
      !step.isRerunning && replaced.size === 0 && !gatherMs && !(await store.hasContestWork(tx, arena.id));
    const owesFinalRun = arena.owesFinalRun && liveId !== arena.finalTournamentId;
    const rows = boards.reduce((total, { items }) => total + items.length, 0);
    await store.updateArena(tx, arena.id, {
      waitingFor,
      pauseMs: pauseAfter(performance.now() - startedAt, rows),
    });
    await store.setSettled(tx, { ...arena, revision, owesFinalRun }, isSettled);
  });

async function compareWithLatest(arena: store.ArenaRow, step: Step) {
  const { tx, game } = step.scope;
  const boards: (store.RoleRevision & { changed: boolean })[] = [];
  for (const { id: role } of game.roles) {
    const before = await store.loadBoard(tx, arena.id, arena.revision, role);
    const { items, references } = boardOf(step, role, before.items);
    const changes = rankChanges(before.items, items);
    const changed =
      changes.length > 0 ||
      !isDeepStrictEqual(
        [before.items.map(withoutMovement), before.references],
        [items.map(withoutMovement), references],
      );
    boards.push({ role, items, references, changes, changed });
  }
  return boards;
}

function boardOf({ scope, standings }: Step, role: string, before: readonly Standing[]): store.Board {
  const order = boardOrderOf(scope.game, role, scope.tournament.play);
  const previousRanks = new Map(before.map(({ botId, rank }) => [botId, rank]));
  const rows = scope.contenders
    .filter((version) => version.role === role && !standings.replaced.has(version.id))
    .map(({ id, botId, name, author, language, version, isReference }) => {
      const own = standings.figures.get(id);
      const figures = own && { ...own, tiebreak: order.tiebreak ? own.tiebreak : null };
      return { names: { botId, name, author, language, version }, figures, isReference };
    });

  const ranked = rows.flatMap(({ names, figures, isReference }) =>
    figures && !isReference ? { ...names, ...figures } : [],
  );
  const items = rank(ranked, order).map(({ rank, ...row }) => ({
    rank,
    previousRank: previousRanks.get(row.botId) ?? null,
    ...row,
  }));
  const references = [
    ...Map.groupBy(
      rows.filter(({ isReference }) => isReference),
      ({ names }) => names.botId,
    ).values(),
  ]
    .flatMap((versions) => versions.find(({ figures }) => figures) ?? versions.at(-1) ?? [])
    .map(({ names, figures }) => ({ ...names, games: 0, ...figures }))
    .sort((a, b) => a.name.localeCompare(b.name, "en"));
  return { items, references };
}

const withoutMovement = (standing: Standing): Standing => ({ ...standing, previousRank: null });

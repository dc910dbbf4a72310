import { isDeepStrictEqual } from "node:util";
import type { Standing } from "@hilltop/contract";
import { boardOrderOf } from "@hilltop/games";
import { rank, rankChanges } from "@hilltop/ranking";
import * as store from "@hilltop/store";
import { gameOf, type Job } from "../context.ts";
import { type Step, stepTournaments } from "../revision/field.ts";
import { updateVersions } from "../revision/versions.ts";

/** In one transaction, books what an arena owes, and brings its statuses and leaderboards up to date with its results. */
export const reviseArena: Job = (context, task) =>
  store.withArena(context.db, task.arenaId, async (tx, arena) => {
    if (!(await store.finishTask(tx, task))) return;
    const current = await store.currentTournaments(tx, arena.id);
    const step = await stepTournaments(tx, current, gameOf(context, arena));
    await updateVersions(step);
    const { replaced } = step.standings;
    await store.unbookVersions(tx, [...replaced]);
    // With those versions' matches dropped, there may be more to book, or a rerun may be complete.
    if (replaced.size > 0) await store.requestRevision(tx, arena.id);

    const liveId = step.scope.tournament.id;
    const boards = await compareWithLatest(arena, step);
    const isNews = liveId !== current.live.id || boards.some((board) => board.changed);
    const revision = isNews ? await store.publishRevision(tx, arena, liveId, boards) : arena.revision;
    const isSettled = !step.isRerunning && replaced.size === 0 && !(await store.hasContestWork(tx, arena.id));
    await store.setSettled(tx, { ...arena, revision }, isSettled);
  });

async function compareWithLatest(
  arena: store.ArenaRow,
  { scope: { tx, game, contenders }, standings }: Step,
) {
  const boards: (store.RoleRevision & { changed: boolean })[] = [];
  for (const { id: role } of game.roles) {
    const order = boardOrderOf(game, role);
    const before = await store.loadStandings(tx, arena.id, arena.revision, role);
    const previousRanks = new Map(before.map(({ botId, rank }) => [botId, rank]));
    const rows = contenders.flatMap(({ id, botId, name, author, language, version, ...contender }) => {
      const figures = contender.role === role && standings.figures.get(id);
      return figures ? { botId, name, author, language, version, ...figures } : [];
    });
    const items: Standing[] = rank(rows, order).map(({ rank, ...row }) => ({
      rank,
      previousRank: previousRanks.get(row.botId) ?? null,
      ...row,
      tiebreak: order.tiebreak ? row.tiebreak : null,
    }));
    const changed = !isDeepStrictEqual(before.map(withoutMovement), items.map(withoutMovement));
    boards.push({ role, items, changes: rankChanges(before, items), changed });
  }
  return boards;
}

const withoutMovement = (standing: Standing): Standing => ({ ...standing, previousRank: null });

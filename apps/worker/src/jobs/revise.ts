import { isDeepStrictEqual } from "node:util";
import type { Standing } from "@hilltop/contract";
import { advance, advanceRerun, formatOf, type Standings } from "@hilltop/formats";
import { boardOrderOf, type Game } from "@hilltop/games";
import { rank, rankChanges } from "@hilltop/ranking";
import * as store from "@hilltop/store";
import { gameOf, type Job } from "../context.ts";

interface Row {
  role: string;
  standing: Omit<Standing, "rank" | "previousRank">;
}

/** In one transaction, books what an arena owes, and brings its statuses and leaderboards up to date with its results. */
export const reviseArena: Job = (context, task) =>
  store.withArena(context.db, task.arenaId, async (tx, arena) => {
    if (!(await store.finishTask(tx, task))) return;
    const game = gameOf(context, arena);
    const format = formatOf(game);
    const contenders = await store.findContenders(tx, arena.id);
    const ledgerOf = (tournament: store.TournamentRow) =>
      store.ledgerOf({ tx, tournament, game, contenders });

    const current = await store.currentTournaments(tx, arena.id);
    let { live, rerun } = current;
    if (rerun && (await advanceRerun(format, ledgerOf(rerun), neededBy(rerun, contenders)))) {
      await store.promoteRerun(tx, live, rerun);
      [live, rerun] = [{ ...rerun, phase: "live" }, undefined];
    }
    const standings = await advance(format, ledgerOf(live));
    const rows = await storeStatuses(tx, contenders, standings);
    await store.unbookVersions(tx, [...standings.replaced]);
    // With those versions' matches dropped, there may be more to book, or a rerun may be complete.
    if (standings.replaced.size > 0) await store.requestRevision(tx, arena.id);

    const boards = await compareWithLatest(tx, arena, game, rows);
    const isNews = live.id !== current.live.id || boards.some((board) => board.changed);
    const revision = isNews ? await store.publishRevision(tx, arena, live.id, boards) : arena.revision;
    const isSettled = !rerun && standings.replaced.size === 0 && !(await store.hasContestWork(tx, arena.id));
    await store.setSettled(tx, { ...arena, revision }, isSettled);
  });

/** A rerun needs everyone who was there at its start or is ranked now. Later arrivals go on as newcomers. */
function neededBy(
  { lastVersionId }: store.TournamentRow,
  contenders: readonly store.ContenderRow[],
): Set<number> {
  return new Set(
    contenders.flatMap(({ id, status }) => (id <= lastVersionId || status === "ranked" ? id : [])),
  );
}

/** Returns a row for each version that is ranked. */
async function storeStatuses(
  tx: store.Tx,
  contenders: readonly store.ContenderRow[],
  standings: Standings<store.StoredFault>,
): Promise<Row[]> {
  const rows: Row[] = [];
  for (const contender of contenders) {
    const { id, role, botId, name, author, language, version } = contender;
    const figures = standings.figures.get(id);
    const problem = standings.disqualified.get(id)?.problem ?? null;
    let status: store.VersionStatus = "playing";
    if (standings.replaced.has(id)) status = "replaced";
    else if (problem) status = "disqualified";
    else if (figures) {
      status = "ranked";
      rows.push({ role, standing: { botId, name, author, language, version, ...figures } });
    }
    if (status !== contender.status || !isDeepStrictEqual(problem, contender.problem)) {
      await store.setVersionStatus(tx, id, status, problem);
    }
  }
  return rows;
}

async function compareWithLatest(
  tx: store.Tx,
  arena: store.ArenaRow,
  game: Game,
  rows: readonly Row[],
): Promise<(store.RoleRevision & { changed: boolean })[]> {
  const boards = [];
  for (const { id: role } of game.roles) {
    const order = boardOrderOf(game, role);
    const before = await store.loadStandings(tx, arena.id, arena.revision, role);
    const previousRanks = new Map(before.map(({ botId, rank }) => [botId, rank]));
    const standings = rows.filter((row) => row.role === role).map((row) => row.standing);
    const items: Standing[] = rank(standings, order).map(({ rank, ...standing }) => ({
      rank,
      previousRank: previousRanks.get(standing.botId) ?? null,
      ...standing,
      tiebreak: order.tiebreak ? standing.tiebreak : null,
    }));
    const changed = !isDeepStrictEqual(before.map(withoutMovement), items.map(withoutMovement));
    boards.push({ role, items, changes: rankChanges(before, items), changed });
  }
  return boards;
}

const withoutMovement = (standing: Standing): Standing => ({ ...standing, previousRank: null });

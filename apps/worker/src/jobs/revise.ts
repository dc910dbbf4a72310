import { isDeepStrictEqual } from "node:util";
import type { Standing } from "@hilltop/contract";
import { boardOrderOf, type Format, type Game } from "@hilltop/games";
import { rank, rankChanges } from "@hilltop/ranking";
import * as store from "@hilltop/store";
import { gameOf, type Job } from "../context.ts";
import type { Entry, Revise } from "../formats/entries.ts";
import { reviseLadder } from "../formats/ladder.ts";
import { reviseRoundRobin } from "../formats/round-robin.ts";

const FORMATS: Record<Format, Revise> = {
  "round-robin": reviseRoundRobin,
  solo: reviseRoundRobin,
  ladder: reviseLadder,
};

/** Brings an arena's statuses and leaderboards up to date with its stored matches, in one transaction. */
export const reviseArena: Job = (context, task) =>
  context.db.transaction().execute(async (tx) => {
    const arena = await store.lockArena(tx, task.arenaId);
    if (!(await store.finishTask(tx, task))) return;
    const game = gameOf(context, arena);

    const { live, rerun } = await store.currentTournaments(tx, arena.id);
    const { tournament, entries } = await FORMATS[game.format](tx, { live, rerun }, game);
    const boards = await compareWithLatest(tx, arena, game, entries);
    const isNews = tournament !== live || boards.some((board) => board.changed);
    const revision = isNews ? await store.publishRevision(tx, arena, tournament.id, boards) : arena.revision;

    const stillRerunning = rerun !== undefined && tournament !== rerun;
    await store.setSettled(
      tx,
      { ...arena, revision },
      !stillRerunning && !(await store.hasContestWork(tx, arena.id)),
    );
  });

async function compareWithLatest(
  tx: store.Tx,
  arena: store.ArenaRow,
  game: Game,
  entries: readonly Entry[],
): Promise<(store.RoleRevision & { changed: boolean })[]> {
  const boards = [];
  for (const { id: role } of game.roles) {
    const order = boardOrderOf(game, role);
    const before = await store.loadStandings(tx, arena.id, arena.revision, role);
    const previousRanks = new Map(before.map(({ botId, rank }) => [botId, rank]));
    const standings = entries.filter((entry) => entry.role === role).map((entry) => entry.standing);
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

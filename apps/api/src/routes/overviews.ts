import { Grid, Ordinal, PageQuery, pageOf, RankPoint, Refusal, Report } from "@hilltop/contract";
import { termsOf } from "@hilltop/games";
import * as store from "@hilltop/store";
import { outlineFor, type Routes } from "../context.ts";
import { tournamentAsSeen } from "../views/arenas.ts";
import { arenaAsSeen } from "../views/freeze.ts";
import { makeReport } from "../views/report.ts";
import { ById, BySlug } from "./params.ts";

const tags = ["Leaderboards"];

/** The best bots of each role. More would be too many to read. */
const GRID_SIDE = 40;

export const overviewRoutes: Routes = (app, context) => {
  const { db } = context;

  app.get(
    "/v1/arenas/:slug/grid",
    {
      schema: {
        tags,
        operationId: "getGrid",
        summary: "Read an arena's scores, pairing by pairing",
        params: BySlug,
        response: { 200: Grid },
      },
    },
    async ({ viewer }) => {
      const arena = arenaAsSeen(viewer);
      const game = await outlineFor(context, arena);
      const [own, other = own] = game.roles;
      const live = await tournamentAsSeen(db, viewer);
      if (!termsOf(game, live.play).format.traits.hasGrid || !own || !other)
        throw new Refusal(404, "This arena has no grid, since its bots don't all play each other.");
      const sideOf = async (role: string) => {
        const { items: all } = await store.loadBoard(db, arena.id, arena.revision, role);
        return {
          items: all.slice(0, GRID_SIDE).map((item) => ({ ...item, role })),
          isCut: all.length > GRID_SIDE,
        };
      };
      const [rows, columns] = [await sideOf(own.id), await sideOf(other.id)];
      const cells = await store.findGridCells(db, live.id, rows.items, columns.items);
      return {
        rows: rows.items,
        columns: columns.items,
        cells,
        better: own.better,
        isCut: rows.isCut || columns.isCut,
      };
    },
  );

  app.get(
    "/v1/bots/:id/versions/:n/report",
    {
      schema: {
        tags,
        operationId: "getReport",
        summary: "Read a version's hardest opponents and worst games",
        params: ById.extend({ n: Ordinal }),
        response: { 200: Report },
      },
    },
    async ({ params, viewer }) =>
      makeReport(context, viewer, await store.findVersion(db, params.id, params.n)),
  );

  app.get(
    "/v1/bots/:id/ranks",
    {
      schema: {
        tags,
        operationId: "listRanks",
        summary: "List each change of a bot's rank",
        params: ById,
        querystring: PageQuery,
        response: { 200: pageOf(RankPoint) },
      },
    },
    ({ params, query, viewer }) => store.listRanks(db, params.id, arenaAsSeen(viewer).revision, query),
  );
};

import { Match, MatchDetail, MatchQuery, Ordinal, PlayedGame, pageOf, Refusal } from "@hilltop/contract";
import * as store from "@hilltop/store";
import type { Routes } from "../context.ts";
import { hiddenAfter } from "../views/freeze.ts";
import { showGame } from "../views/games.ts";
import { basisFor } from "../views/report.ts";
import { ById, BySlug } from "./params.ts";

const tags = ["Matches"];

export const matchRoutes: Routes = (app, context) => {
  const { db } = context;

  app.get(
    "/v1/arenas/:slug/matches",
    {
      schema: {
        tags,
        operationId: "listMatches",
        summary: "List finished matches",
        params: BySlug,
        querystring: MatchQuery,
        response: { 200: pageOf(Match) },
      },
    },
    async ({ viewer, query }) => {
      const { arena } = viewer;
      const basis = await basisFor(context, viewer);
      const { tournament: tournamentId = basis.tournamentId, bot: botId, order } = query;
      if ((await store.findArenaIdOf(db, "tournaments", tournamentId)) !== arena.id)
        throw new Refusal(404, "This arena has no such tournament.", "tournament");
      return store.listMatches(db, basis, { tournamentId, botId, order }, query);
    },
  );

  app.get(
    "/v1/matches/:id",
    {
      schema: {
        tags,
        operationId: "getMatch",
        summary: "Read a match, with every game's scores",
        params: ById,
        response: { 200: MatchDetail },
      },
    },
    async ({ params: { id }, viewer }) => {
      const match = await store.findFinishedMatch(db, id, hiddenAfter(viewer));
      const { slug, game } = viewer.arena;
      return {
        ...match,
        arena: slug,
        game,
        bots: await store.findSeats(db, id),
        replays: await store.keptReplays(db, id),
      };
    },
  );

  app.get(
    "/v1/matches/:id/games/:n",
    {
      schema: {
        tags,
        operationId: "getPlayedGame",
        summary: "Read a game and its replay",
        params: ById.extend({ n: Ordinal }),
        response: { 200: PlayedGame },
      },
    },
    ({ params, viewer }) => showGame(db, params.id, params.n, viewer),
  );
};

import { Match, MatchDetail, MatchQuery, Ordinal, PlayedGame, pageOf, Refusal } from "@hilltop/contract";
import * as store from "@hilltop/store";
import type { Routes } from "../context.ts";
import { showGame } from "../views/games.ts";
import { ById, BySlug } from "./params.ts";

const tags = ["Matches"];

export const matchRoutes: Routes = (app, { db }) => {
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
    async ({ params, query }) => {
      const arena = await store.findArena(db, params);
      const tournament = query.tournament
        ? await store.findTournament(db, query.tournament)
        : (await store.currentTournaments(db, arena.id)).live;
      if (tournament.arenaId !== arena.id)
        throw new Refusal(404, "That tournament is another arena's.", "tournament");
      return store.listMatches(
        db,
        { tournamentId: tournament.id, botId: query.bot, order: query.order },
        query,
      );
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
    async ({ params: { id } }) => {
      const match = await store.findFinishedMatch(db, id);
      const { slug, game } = await store.findArena(db, { id: match.arenaId });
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
    ({ params, user }) => showGame(db, params.id, params.n, user),
  );
};

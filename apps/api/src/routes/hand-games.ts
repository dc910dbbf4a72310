import { HandGame, HandMove, LIMITS, NewHandGame, Refusal } from "@hilltop/contract";
import { needsToPlay } from "@hilltop/sandbox";
import * as store from "@hilltop/store";
import type { FastifyRequest } from "fastify";
import { permit } from "../access.ts";
import { requireOpened } from "../actions/submissions.ts";
import { gameOf, type Routes } from "../context.ts";
import { opponentFor } from "../opponents.ts";
import { userOf } from "../plugins/auth.ts";
import { findRole } from "../roles.ts";
import { arenaAsSeen } from "../views/freeze.ts";
import { ById, BySlug, asUser as config, NoContent } from "./params.ts";

const tags = ["Playing by hand"];

function show({ id, ending, turn, state, answer }: store.HandGameRow): HandGame {
  return { id, turn, state, status: ending ?? (state && answer === null ? "your-turn" : "waiting") };
}

export const handGameRoutes: Routes = (app, context) => {
  const { db } = context;
  const findOwn = async (request: FastifyRequest<{ Params: { id: string } }>) => {
    const row = await store.findHandGame(db, request.params.id);
    permit(request.viewer, "change", row);
    return row;
  };

  app.post(
    "/v1/arenas/:slug/hand-games",
    {
      config,
      schema: {
        tags,
        operationId: "startHandGame",
        summary: "Take a seat yourself, in an unranked game",
        description: "Your earlier one ends.",
        params: BySlug,
        body: NewHandGame,
        response: { 202: HandGame },
      },
    },
    async (request, reply) => {
      const { body, viewer } = request;
      const [arena, ownerId] = [arenaAsSeen(viewer), userOf(request).id];
      requireOpened(arena, viewer);
      const game = gameOf(context, arena);
      const role = findRole(game, body.role).id;
      const opponent = await opponentFor(db, arena, game, role, body.opponent);
      const rival =
        opponent.opponentVersionId === null
          ? []
          : [await store.findVersionById(db, opponent.opponentVersionId)];
      const row = await db.transaction().execute(async (tx) => {
        if ((await store.leaveHandGames(tx, ownerId)) >= LIMITS.handGamesPerMinute)
          throw new Refusal(429, `You may begin ${LIMITS.handGamesPerMinute} games a minute. Wait a moment.`);
        return store.addHandGame(tx, { arenaId: arena.id, ownerId, role, ...opponent }, needsToPlay(rival));
      });
      return reply.code(202).header("location", `/v1/hand-games/${row.id}`).send(show(row));
    },
  );

  app.get(
    "/v1/hand-games/:id",
    {
      config,
      schema: {
        tags,
        operationId: "getHandGame",
        summary: "Read your game by hand",
        params: ById,
        response: { 200: HandGame },
      },
    },
    async (request) => show(await findOwn(request)),
  );

  app.post(
    "/v1/hand-games/:id/moves",
    {
      config,
      schema: {
        tags,
        operationId: "makeMove",
        summary: "Make your move",
        params: ById,
        body: HandMove,
        response: { 202: HandGame },
      },
    },
    async (request, reply) => {
      const { id } = await findOwn(request);
      if (!(await store.answerAsPerson(db, id, request.body.turn, request.body.move)))
        throw new Refusal(409, "That turn is over.", "turn");
      return reply.code(202).send(show(await store.findHandGame(db, id)));
    },
  );

  app.delete(
    "/v1/hand-games/:id",
    {
      config,
      schema: {
        tags,
        operationId: "leaveHandGame",
        summary: "Leave your game by hand",
        params: ById,
        response: NoContent,
      },
    },
    async (request, reply) => {
      await store.endHandGame(db, (await findOwn(request)).id, "left");
      return reply.code(204).send();
    },
  );
};

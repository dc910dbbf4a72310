import { NewTournament, Tournament } from "@hilltop/contract";
import * as store from "@hilltop/store";
import { cancelRerun, startRerun } from "../actions/reruns.ts";
import { gameOf, type Routes } from "../context.ts";
import { IdempotencyHeaders, idempotencyKeyOf } from "../idempotency.ts";
import { showTournament } from "../views/arenas.ts";
import { asHost, ById, BySlug } from "./params.ts";

const tags = ["Tournaments"];

export const tournamentRoutes: Routes = (app, context) => {
  const { db } = context;

  app.post(
    "/v1/arenas/:slug/tournaments",
    {
      config: asHost,
      schema: {
        tags,
        operationId: "startRerun",
        summary: "Rerun an arena",
        description: "The leaderboards stay up, and change in one step when the rerun is complete.",
        params: BySlug,
        headers: IdempotencyHeaders,
        body: NewTournament,
        response: { 202: Tournament.pick({ id: true }) },
      },
    },
    async (request, reply) => {
      const { arena } = request.viewer;
      const started = await store.runOnce(db, idempotencyKeyOf(request), async (tx) => ({
        id: await startRerun(tx, arena.id, gameOf(context, arena), request.body?.seed),
      }));
      return reply.code(202).header("location", `/v1/tournaments/${started.id}`).send(started);
    },
  );

  app.get(
    "/v1/tournaments/:id",
    {
      schema: {
        tags,
        operationId: "getTournament",
        summary: "Read a tournament's progress",
        params: ById,
        response: { 200: Tournament },
      },
    },
    ({ params, viewer }) => showTournament(context, params.id, viewer),
  );

  app.delete(
    "/v1/tournaments/:id",
    {
      config: asHost,
      schema: {
        tags,
        operationId: "cancelRerun",
        summary: "Cancel a rerun",
        params: ById,
        response: { 200: Tournament },
      },
    },
    async ({ params, viewer }) => {
      await db.transaction().execute((tx) => cancelRerun(tx, params.id));
      return showTournament(context, params.id, viewer);
    },
  );
};

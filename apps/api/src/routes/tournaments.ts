import { bookRerun, rerunOf, type TournamentState } from "@hilltop/contest";
import { NewTournament, Tournament } from "@hilltop/contract";
import * as store from "@hilltop/store";
import { apply, applyIn } from "../actions/contest.ts";
import { gameOf, type Routes } from "../context.ts";
import { IdempotencyHeaders, idempotencyKeyOf } from "../idempotency.ts";
import { showTournament } from "../views/arenas.ts";
import { asHost, routesOf } from "./route.ts";

export const tournamentRoutes: Routes = (app, context) => {
  const route = routesOf(app, "Tournaments");
  const { db } = context;

  route("POST /v1/arenas/:slug/tournaments", "startRerun", "Rerun an arena", {
    ...asHost,
    description: "The leaderboards stay up, and change in one step when the rerun is complete.",
    headers: IdempotencyHeaders,
    body: NewTournament,
    answer: Tournament.pick({ id: true }),
    status: 202,
    async handle(request, reply) {
      const started = await store.runOnce(db, idempotencyKeyOf(request), async (tx) => {
        const arena = await store.lockArena(tx, request.viewer.arena.id);
        const { after } = await applyIn(context, tx, arena.id, { kind: "rerun", seed: request.body?.seed });
        const rerun = rerunOf(after) as TournamentState;
        await bookRerun(store.recordsOf(tx, arena), gameOf(context, arena), rerun);
        request.logged = { details: { seed: rerun.play.seed } };
        return { id: rerun.id };
      });
      return reply.header("location", `/v1/tournaments/${started.id}`).send(started);
    },
  });

  route("GET /v1/tournaments/:id", "getTournament", "Read a tournament's progress", {
    answer: Tournament,
    handle: ({ params, viewer }) => showTournament(context, params.id, viewer),
  });

  route("DELETE /v1/tournaments/:id", "cancelRerun", "Cancel a rerun", {
    ...asHost,
    description: "A final run that is cancelled starts again only with the next rerun.",
    answer: Tournament,
    async handle({ params, viewer }) {
      await apply(context, viewer.arena.id, { kind: "cancel", id: params.id });
      return showTournament(context, params.id, viewer);
    },
  });
};

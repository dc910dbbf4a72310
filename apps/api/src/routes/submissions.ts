import { Accepted, NewBot, NewVersion, Refusal } from "@hilltop/contract";
import * as store from "@hilltop/store";
import type { FastifyRequest } from "fastify";
import { requireRoom } from "../actions/storage.ts";
import { type Submission, submitBot, submitVersion } from "../actions/submissions.ts";
import { gameOf, type Routes } from "../context.ts";
import { IdempotencyHeaders, idempotencyKeyOf } from "../idempotency.ts";
import { requireLanguage } from "../languages.ts";
import { requireOwner, userOf } from "../plugins/auth.ts";
import { findRole } from "../roles.ts";
import { acceptingUploads, sourceOf } from "../uploads.ts";
import { ById, BySlug } from "./params.ts";

const schema = {
  tags: ["Bots"],
  headers: IdempotencyHeaders,
  response: { 202: Accepted },
};

export const submissionRoutes: Routes = (app, context) => {
  const { db } = context;

  const accept = async (
    request: FastifyRequest<{ Body: NewVersion }>,
    arena: store.ArenaRow,
    save: (tx: store.Tx, submission: Submission) => Promise<Accepted>,
  ): Promise<Accepted> => {
    const submission = {
      user: userOf(request),
      arrivedAt: Math.min(request.arrivedAt, performance.now()),
      source: await sourceOf(request),
      description: request.body.description,
    };
    return store.runOnce(db, idempotencyKeyOf(request), async (tx) => {
      await requireLanguage(tx, gameOf(context, arena), arena, submission.source);
      await requireRoom(tx, context, arena, submission.user, submission.source);
      return save(tx, submission);
    });
  };

  app.post(
    "/v1/arenas/:slug/bots",
    {
      ...acceptingUploads(({ slug }) => store.findArena(db, { slug })),
      schema: { ...schema, operationId: "submitBot", summary: "Submit a bot", params: BySlug, body: NewBot },
    },
    async (request, reply) => {
      const { body, params } = request;
      const arena = await store.findArena(db, params);
      const bot = {
        name: body.name,
        role: findRole(gameOf(context, arena), body.role).id,
        isReference: body.reference,
      };
      if (body.reference && !userOf(request).admin)
        throw new Refusal(403, "Only the host can enter a reference bot.", "reference");
      const accepted = await accept(request, arena, (tx, submission) =>
        submitBot(tx, arena.id, bot, submission),
      );
      return reply.code(202).header("location", `/v1/bots/${accepted.id}`).send(accepted);
    },
  );

  app.post(
    "/v1/bots/:id/versions",
    {
      ...acceptingUploads(async ({ id }) =>
        store.findArena(db, { id: (await store.findBot(db, id)).arenaId }),
      ),
      schema: {
        ...schema,
        operationId: "submitVersion",
        summary: "Submit a new version of your bot",
        params: ById,
        body: NewVersion,
      },
    },
    async (request, reply) => {
      const bot = await store.findBot(db, request.params.id);
      requireOwner(request, bot);
      const arena = await store.findArena(db, { id: bot.arenaId });
      const accepted = await accept(request, arena, (tx, submission) => submitVersion(tx, bot, submission));
      return reply
        .code(202)
        .header("location", `/v1/bots/${bot.id}/versions/${accepted.version}`)
        .send(accepted);
    },
  );
};

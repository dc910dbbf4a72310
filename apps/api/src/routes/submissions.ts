import { Accepted, NewBot, NewVersion, Ordinal, Refusal } from "@hilltop/contract";
import * as store from "@hilltop/store";
import type { FastifyRequest } from "fastify";
import { permit } from "../access.ts";
import { capacityReader, requireRoom } from "../actions/storage.ts";
import { type Submission, submitBot, submitVersion } from "../actions/submissions.ts";
import { gameOf, type Routes } from "../context.ts";
import { IdempotencyHeaders, idempotencyKeyOf } from "../idempotency.ts";
import { requireLanguage } from "../languages.ts";
import { userOf } from "../plugins/auth.ts";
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
  const readCapacity = capacityReader(context);

  const accept = async (
    request: FastifyRequest,
    given: Pick<Submission, "source" | "description">,
    save: (tx: store.Tx, submission: Submission) => Promise<Accepted>,
  ): Promise<Accepted> => {
    const { arena } = request.viewer;
    const submission = {
      ...request.viewer,
      user: userOf(request),
      arrivedAt: Math.min(request.arrivedAt, performance.now()),
      ...given,
    };
    const capacity = await readCapacity();
    return store.runOnce(
      db,
      idempotencyKeyOf(request),
      async (tx) => {
        requireLanguage(capacity.workers, gameOf(context, arena), arena, submission.source);
        await requireRoom(tx, context, arena, submission.user, submission.source, capacity);
        return save(tx, submission);
      },
      (tx) => store.holdArena(tx, arena.id),
    );
  };

  app.post(
    "/v1/arenas/:slug/bots",
    {
      ...acceptingUploads("plain"),
      schema: { ...schema, operationId: "submitBot", summary: "Submit a bot", params: BySlug, body: NewBot },
    },
    async (request, reply) => {
      const { body, viewer } = request;
      if (body.reference || body.owner) permit(viewer, "enterFreely");
      const ownerId = body.owner && (await store.findEntrant(db, body.owner)).id;
      if (ownerId && !(await store.findPlace(db, viewer.arena.id, ownerId)))
        throw new Refusal(422, "owner: must be a member of this arena.", "owner");
      const role = findRole(gameOf(context, viewer.arena), body.role).id;
      const bot = { name: body.name, role, isReference: body.reference, ownerId };
      const accepted = await accept(
        request,
        { source: await sourceOf(request), description: request.body.description },
        (tx, submission) => submitBot(tx, viewer.arena.id, bot, submission),
      );
      return reply.code(202).header("location", `/v1/bots/${accepted.id}`).send(accepted);
    },
  );

  app.post(
    "/v1/bots/:id/versions",
    {
      ...acceptingUploads("plain"),
      schema: {
        ...schema,
        operationId: "submitVersion",
        summary: "Submit a new version of a bot",
        params: ById,
        body: NewVersion,
      },
    },
    async (request, reply) => {
      const bot = await store.findBot(db, request.params.id);
      permit(request.viewer, "addVersion", bot);
      const accepted = await accept(
        request,
        { source: await sourceOf(request), description: request.body.description },
        (tx, submission) => submitVersion(tx, bot, submission),
      );
      return reply
        .code(202)
        .header("location", `/v1/bots/${bot.id}/versions/${accepted.version}`)
        .send(accepted);
    },
  );

  app.post(
    "/v1/bots/:id/versions/:n/restore",
    {
      config: { access: "takePart", logs: "plain" },
      schema: {
        ...schema,
        operationId: "restoreVersion",
        summary: "Submit an earlier version's source again, as the newest",
        params: ById.extend({ n: Ordinal }),
      },
    },
    async (request, reply) => {
      const old = await store.findVersion(db, request.params.id, request.params.n);
      permit(request.viewer, "addVersion", old);
      const source = await store.loadSource(db, old.programId);
      const accepted = await accept(request, { source }, (tx, submission) =>
        submitVersion(tx, old, submission),
      );
      return reply
        .code(202)
        .header("location", `/v1/bots/${old.id}/versions/${accepted.version}`)
        .send(accepted);
    },
  );
};

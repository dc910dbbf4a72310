import type { Entry } from "@hilltop/contest";
import { Accepted, NewBot, NewVersion } from "@hilltop/contract";
import * as store from "@hilltop/store";
import type { FastifyRequest } from "fastify";
import { permit, senderOf } from "../access.ts";
import { capacityReader, requireRoom } from "../actions/storage.ts";
import { submit, type Upload } from "../actions/submissions.ts";
import { gameOf, type Routes } from "../context.ts";
import { IdempotencyHeaders, idempotencyKeyOf } from "../idempotency.ts";
import { requireLanguage } from "../languages.ts";
import { userOf } from "../plugins/auth.ts";
import { findRole } from "../roles.ts";
import { acceptingUploads, sourceOf } from "../uploads.ts";
import { routesOf } from "./route.ts";

const asSubmission = { headers: IdempotencyHeaders, answer: Accepted, status: 202 } as const;

export const submissionRoutes: Routes = (app, context) => {
  const route = routesOf(app, "Bots");
  const { db } = context;
  const readCapacity = capacityReader(context);

  const accept = async (
    request: FastifyRequest,
    target: { botId: string } | { entry: Entry },
    upload: Upload,
  ) => {
    const { viewer } = request;
    const arrivedAt = Math.min(request.arrivedAt, performance.now());
    const capacity = await readCapacity();
    const save = async (tx: store.Tx): Promise<Accepted> => {
      requireLanguage(capacity.workers, gameOf(context, viewer.arena), viewer.arena, upload.source);
      await requireRoom(tx, context, viewer.arena, userOf(request), upload.source, capacity);
      return submit(
        context,
        tx,
        viewer.arena.id,
        { by: senderOf(viewer), ...target },
        { ...upload, arrivedAt },
      );
    };
    const accepted = await store.runOnce(db, idempotencyKeyOf(request), save, (tx) =>
      store.shareArena(tx, viewer.arena.id),
    );
    request.logged = { aboutBotId: accepted.id, details: { version: accepted.version } };
    return accepted;
  };

  route("POST /v1/arenas/:slug/bots", "submitBot", "Submit a bot", {
    ...acceptingUploads("plain"),
    ...asSubmission,
    body: NewBot,
    async handle(request, reply) {
      const { body, viewer } = request;
      if (body.reference || body.owner) permit(viewer, "enterFreely");
      const ownerId = body.owner ? (await store.findEntrant(db, body.owner)).id : userOf(request).id;
      const role = findRole(gameOf(context, viewer.arena), body.role).id;
      const entry = { name: body.name, role, isReference: !!body.reference, ownerId };
      const accepted = await accept(request, { entry }, { ...body, source: await sourceOf(request) });
      return reply.header("location", `/v1/bots/${accepted.id}`).send(accepted);
    },
  });

  route("POST /v1/bots/:id/versions", "submitVersion", "Submit a new version of a bot", {
    ...acceptingUploads("plain"),
    ...asSubmission,
    body: NewVersion,
    async handle(request, reply) {
      const bot = await store.findBot(db, request.params.id);
      permit(request.viewer, "addVersion", bot);
      const accepted = await accept(
        request,
        { botId: bot.id },
        { ...request.body, source: await sourceOf(request) },
      );
      return reply.header("location", `/v1/bots/${bot.id}/versions/${accepted.version}`).send(accepted);
    },
  });

  route(
    "POST /v1/bots/:id/versions/:n/restore",
    "restoreVersion",
    "Submit an earlier version's source again, as the newest",
    {
      access: "takePart",
      logs: "plain",
      ...asSubmission,
      async handle(request, reply) {
        const old = await store.findVersion(db, request.params.id, request.params.n);
        permit(request.viewer, "addVersion", old);
        const source = await store.loadSource(db, old.programId);
        const accepted = await accept(request, { botId: old.id }, { source });
        return reply.header("location", `/v1/bots/${old.id}/versions/${accepted.version}`).send(accepted);
      },
    },
  );
};

import {
  CreatedWebhook,
  Delivery,
  Id,
  LIMITS,
  NewWebhook,
  PageQuery,
  pageOf,
  Refusal,
  Webhook,
} from "@hilltop/contract";
import * as store from "@hilltop/store";
import { namesPrivateHost, refusalOf } from "@hilltop/webhooks";
import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { may } from "../access.ts";
import type { Routes } from "../context.ts";
import { userOf } from "../plugins/auth.ts";
import { siteUrlOf } from "../plugins/public-path.ts";
import { hiddenAfter } from "../views/freeze.ts";
import { BySlug, asUser as config, NoContent } from "./params.ts";

const tags = ["Webhooks"];
const params = BySlug.extend({ id: Id });

export const webhookRoutes: Routes = (app, context) => {
  const { db, allowPrivateWebhooks } = context;
  /** A host has a say over all of the arena's webhooks, and anyone else over their own. */
  const ownerFor = (request: FastifyRequest) =>
    may(request.viewer, "host") ? undefined : userOf(request).id;
  const findWebhook = (request: FastifyRequest<{ Params: z.infer<typeof params> }>) =>
    store.findWebhook(db, ownerFor(request), request.viewer.arena.id, request.params.id);

  app.post(
    "/v1/arenas/:slug/webhooks",
    {
      config: { ...config, logs: "plain" },
      schema: {
        tags,
        operationId: "createWebhook",
        summary: "Add a webhook",
        params: BySlug,
        body: NewWebhook,
        response: { 201: CreatedWebhook },
      },
    },
    async (request, reply) => {
      const { url, botId = null, top = null, format = "standard", events = ["rank.changed"] } = request.body;
      const arenaId = request.viewer.arena.id;
      const target = new URL(url);
      if (!allowPrivateWebhooks && namesPrivateHost(target))
        throw new Refusal(422, refusalOf(target.hostname), "url");
      if (botId && (await store.findArenaIdOf(db, "bots", botId)) !== arenaId) {
        throw new Refusal(422, "That bot is not in this arena.", "botId");
      }
      const user = userOf(request);
      const created = await db.transaction().execute(async (tx) => {
        await store.lockArena(tx, arenaId);
        const { items } = await store.listWebhooks(tx, user.id, arenaId, { limit: LIMITS.webhooksPerUser });
        if (!may(request, "administer") && items.length >= LIMITS.webhooksPerUser) {
          throw new Refusal(
            409,
            `You have reached the limit of ${LIMITS.webhooksPerUser} webhooks in this arena.`,
          );
        }
        return store.createWebhook(tx, {
          arenaId,
          ownerId: user.id,
          url,
          botId,
          top,
          format,
          events,
          siteUrl: siteUrlOf(context, request),
        });
      });
      return reply.code(201).send(created);
    },
  );

  app.get(
    "/v1/arenas/:slug/webhooks",
    {
      config,
      schema: {
        tags,
        operationId: "listWebhooks",
        summary: "List your webhooks",
        params: BySlug,
        querystring: PageQuery,
        response: { 200: pageOf(Webhook) },
      },
    },
    (request) => store.listWebhooks(db, ownerFor(request), request.viewer.arena.id, request.query),
  );

  app.delete(
    "/v1/arenas/:slug/webhooks/:id",
    {
      config: { ...config, logs: "plain" },
      schema: {
        tags,
        operationId: "deleteWebhook",
        summary: "Delete a webhook",
        params,
        response: NoContent,
      },
    },
    async (request, reply) => {
      const webhook = await findWebhook(request);
      await db.transaction().execute((tx) => store.deleteWebhook(tx, webhook));
      return reply.code(204).send();
    },
  );

  app.get(
    "/v1/arenas/:slug/webhooks/:id/deliveries",
    {
      config,
      schema: {
        tags,
        operationId: "listDeliveries",
        summary: "List a webhook's deliveries, newest first",
        params,
        querystring: PageQuery,
        response: { 200: pageOf(Delivery) },
      },
    },
    async (request) =>
      store.listDeliveries(db, (await findWebhook(request)).id, request.query, hiddenAfter(request.viewer)),
  );

  app.post(
    "/v1/arenas/:slug/webhooks/:id/deliveries/:deliveryId/redeliver",
    {
      config,
      schema: {
        tags,
        operationId: "redeliver",
        summary: "Send an event again",
        params: params.extend({ deliveryId: Id }),
        response: { 202: z.object({ id: Id }) },
      },
    },
    async (request, reply) => {
      const webhook = await findWebhook(request);
      if (webhook.disabledReason)
        throw new Refusal(409, `This webhook is disabled: ${webhook.disabledReason} Add a new one.`);
      await db.transaction().execute((tx) => store.redeliver(tx, webhook, request.params.deliveryId));
      return reply.code(202).send({ id: request.params.deliveryId });
    },
  );
};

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
import type { Routes } from "../context.ts";
import { userOf } from "../plugins/auth.ts";
import { BySlug, asUser as config, NoContent } from "./params.ts";

const tags = ["Webhooks"];
const params = BySlug.extend({ id: Id });

export const webhookRoutes: Routes = (app, { db, allowPrivateWebhooks }) => {
  const findWebhook = async (request: FastifyRequest<{ Params: z.infer<typeof params> }>) => {
    const arena = await store.findArena(db, { slug: request.params.slug });
    return store.findWebhook(db, userOf(request), arena.id, request.params.id);
  };

  app.post(
    "/v1/arenas/:slug/webhooks",
    {
      config,
      schema: {
        tags,
        operationId: "createWebhook",
        summary: "Add a webhook for rank changes",
        params: BySlug,
        body: NewWebhook,
        response: { 201: CreatedWebhook },
      },
    },
    async (request, reply) => {
      const { url, botId = null, top = null } = request.body;
      const { id: arenaId } = await store.findArena(db, request.params);
      const target = new URL(url);
      if (!allowPrivateWebhooks && namesPrivateHost(target))
        throw new Refusal(422, refusalOf(target.hostname), "url");
      if (botId && (await store.findBot(db, botId)).arenaId !== arenaId) {
        throw new Refusal(422, "That bot is in another arena.", "botId");
      }
      const user = userOf(request);
      const created = await db.transaction().execute(async (tx) => {
        await store.lockArena(tx, arenaId);
        const { items } = await store.listWebhooks(tx, user, arenaId, { limit: LIMITS.webhooksPerUser });
        if (!user.admin && items.length >= LIMITS.webhooksPerUser) {
          throw new Refusal(
            409,
            `You have reached the limit of ${LIMITS.webhooksPerUser} webhooks in this arena.`,
          );
        }
        return store.createWebhook(tx, user, { arenaId, url, botId, top });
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
    async (request) => {
      const arena = await store.findArena(db, request.params);
      return store.listWebhooks(db, userOf(request), arena.id, request.query);
    },
  );

  app.delete(
    "/v1/arenas/:slug/webhooks/:id",
    {
      config,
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
    async (request) => store.listDeliveries(db, (await findWebhook(request)).id, request.query),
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

import {
  BlockedTask,
  CreatedInvite,
  Invite,
  NewInvite,
  PageQuery,
  pageOf,
  QueueDepth,
  Warning,
  WorkerInfo,
} from "@hilltop/contract";
import * as store from "@hilltop/store";
import { z } from "zod";
import type { Routes } from "../context.ts";
import { languagesOn } from "../languages.ts";
import { warningsFor } from "../warnings.ts";
import { ById, asAdmin as config, NoContent } from "./params.ts";

const listOf = <Item extends z.ZodType>(tag: string, operationId: string, summary: string, item: Item) => ({
  config,
  schema: { tags: [tag], operationId, summary, querystring: PageQuery, response: { 200: pageOf(item) } },
});

const Retried = { 202: z.object({ retried: z.int() }) };

export const adminRoutes: Routes = (app, context) => {
  const { db } = context;

  app.post(
    "/v1/invites",
    {
      config,
      schema: {
        tags: ["Users"],
        operationId: "createInvite",
        summary: "Make a single-use invite",
        body: NewInvite,
        response: { 201: CreatedInvite },
      },
    },
    async ({ body }, reply) => reply.code(201).send(await store.createInvite(db, body?.note ?? null)),
  );

  app.get("/v1/invites", listOf("Users", "listInvites", "List invites", Invite), ({ query }) =>
    store.listInvites(db, query),
  );

  app.delete(
    "/v1/invites/:id",
    {
      config,
      schema: {
        tags: ["Users"],
        operationId: "revokeInvite",
        summary: "Revoke an unused invite",
        params: ById,
        response: NoContent,
      },
    },
    async ({ params }, reply) => {
      await store.revokeInvite(db, params.id);
      return reply.code(204).send();
    },
  );

  app.get(
    "/v1/workers",
    listOf("Operations", "listWorkers", "List live workers", WorkerInfo),
    async ({ query }) =>
      store.pageOfArray(
        (await store.liveWorkers(db)).map((worker) => ({ ...worker, languages: languagesOn([worker]) })),
        query,
      ),
  );

  app.get(
    "/v1/warnings",
    listOf("Operations", "listWarnings", "List what is unsafe about this server", Warning),
    async ({ query }) => store.pageOfArray(await warningsFor(context), query),
  );

  app.get(
    "/v1/queue",
    listOf("Operations", "listQueueDepths", "Count tasks by kind", QueueDepth),
    async ({ query }) => store.pageOfArray(await store.queueDepths(db), query),
  );

  app.get(
    "/v1/queue/blocked",
    listOf("Operations", "listBlockedTasks", "List blocked tasks", BlockedTask),
    ({ query }) => store.listBlockedTasks(db, query),
  );

  app.post(
    "/v1/queue/blocked/retry",
    {
      config,
      schema: {
        tags: ["Operations"],
        operationId: "retryBlockedTasks",
        summary: "Retry all blocked tasks",
        response: Retried,
      },
    },
    async (_request, reply) => reply.code(202).send({ retried: await store.retryBlockedTasks(db) }),
  );

  app.post(
    "/v1/queue/blocked/:id/retry",
    {
      config,
      schema: {
        tags: ["Operations"],
        operationId: "retryBlockedTask",
        summary: "Retry a blocked task",
        params: z.object({ id: z.coerce.number().int() }),
        response: Retried,
      },
    },
    async ({ params }, reply) =>
      reply.code(202).send({ retried: await store.retryBlockedTasks(db, params.id) }),
  );
};

import {
  Ban,
  Bot,
  Ordinal,
  type Page,
  PageQuery,
  pageOf,
  type User,
  Version,
  VersionWithFiles,
} from "@hilltop/contract";
import * as store from "@hilltop/store";
import { z } from "zod";
import { banBot, deleteVersion, reinstateBot, withdrawBot } from "../actions/departures.ts";
import type { Routes } from "../context.ts";
import { owns, requireOwner, userOf } from "../plugins/auth.ts";
import { showBot, showFiles } from "../views/bots.ts";
import { asAdmin, asUser, ById, BySlug, NoContent } from "./params.ts";

const tags = ["Bots"];
const botList = { tags, querystring: PageQuery, response: { 200: pageOf(Bot) } };
const BotQuery = PageQuery.extend({
  status: z.enum(["playing"]).optional().describe("Only the bots whose latest version has this status."),
});

function showAll({ items, next }: Page<store.BotRow>, user: User | null): Page<Bot> {
  return { items: items.map((row) => showBot(row, user)), next };
}

export const botRoutes: Routes = (app, { db }) => {
  app.get(
    "/v1/arenas/:slug/bots",
    {
      schema: {
        ...botList,
        operationId: "listBots",
        summary: "List an arena's bots",
        params: BySlug,
        querystring: BotQuery,
      },
    },
    async ({ params, query, user }) => {
      const { id: arenaId } = await store.findArena(db, params);
      return showAll(
        await store.listBots(db, { arenaId, isPlaying: query.status === "playing" }, query),
        user,
      );
    },
  );

  app.get(
    "/v1/users/me/bots",
    { config: asUser, schema: { ...botList, operationId: "listMyBots", summary: "List your bots" } },
    async (request) =>
      showAll(await store.listBots(db, { ownerId: userOf(request).id }, request.query), request.user),
  );

  app.get(
    "/v1/bots/:id",
    { schema: { tags, operationId: "getBot", summary: "Read a bot", params: ById, response: { 200: Bot } } },
    async ({ params, user }) => showBot(await store.findBot(db, params.id), user),
  );

  app.get(
    "/v1/bots/:id/versions",
    {
      schema: {
        tags,
        operationId: "listVersions",
        summary: "List a bot's versions",
        params: ById,
        querystring: PageQuery,
        response: { 200: pageOf(Version) },
      },
    },
    async ({ params, query, user }) => {
      const bot = await store.findBot(db, params.id);
      return showAll(await store.listVersions(db, bot.id, query), user);
    },
  );

  app.get(
    "/v1/bots/:id/versions/:n",
    {
      schema: {
        tags,
        operationId: "getVersion",
        summary: "Read a version",
        params: ById.extend({ n: Ordinal }),
        response: { 200: VersionWithFiles },
      },
    },
    async ({ params, user }) => {
      const row = await store.findVersion(db, params.id, params.n);
      const version = { ...showBot(row, user), botId: row.id };
      if ((!row.publicSources || row.isReference) && !owns(user, row)) return version;
      const { entry, files } = await store.loadSource(db, row.programId);
      return { ...version, entry, ...showFiles(files) };
    },
  );

  app.delete(
    "/v1/bots/:id/versions/:n",
    {
      config: asUser,
      schema: {
        tags,
        operationId: "deleteVersion",
        summary: "Delete a rejected version of your bot",
        description: "A bot that is left with no version is deleted too.",
        params: ById.extend({ n: Ordinal }),
        response: NoContent,
      },
    },
    async (request, reply) => {
      const version = await store.findVersion(db, request.params.id, request.params.n);
      requireOwner(request, version);
      await db.transaction().execute((tx) => deleteVersion(tx, version));
      return reply.code(204).send();
    },
  );

  app.delete(
    "/v1/bots/:id",
    {
      config: asUser,
      schema: {
        tags,
        operationId: "withdrawBot",
        summary: "Withdraw your bot",
        params: ById,
        response: NoContent,
      },
    },
    async (request, reply) => {
      const bot = await store.findBot(db, request.params.id);
      requireOwner(request, bot);
      await db.transaction().execute((tx) => withdrawBot(tx, bot, request.arrivedAt));
      return reply.code(204).send();
    },
  );

  app.put(
    "/v1/bots/:id/ban",
    {
      config: asAdmin,
      schema: {
        tags,
        operationId: "banBot",
        summary: "Ban a bot",
        params: ById,
        body: Ban,
        response: { 200: Bot },
      },
    },
    async ({ params, body, user }) => {
      const bot = await store.findBot(db, params.id);
      await db.transaction().execute((tx) => banBot(tx, bot, body.reason));
      return showBot(await store.findBot(db, bot.id), user);
    },
  );

  app.delete(
    "/v1/bots/:id/ban",
    {
      config: asAdmin,
      schema: {
        tags,
        operationId: "reinstateBot",
        summary: "Reinstate a banned bot",
        params: ById,
        response: NoContent,
      },
    },
    async ({ params }, reply) => {
      const bot = await store.findBot(db, params.id);
      await db.transaction().execute((tx) => reinstateBot(tx, bot));
      return reply.code(204).send();
    },
  );
};

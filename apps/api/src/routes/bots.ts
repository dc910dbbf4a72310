import {
  Ban,
  Bot,
  BotPatch,
  Ordinal,
  type Page,
  PageQuery,
  pageOf,
  Search,
  Version,
  VersionWithFiles,
} from "@hilltop/contract";
import * as store from "@hilltop/store";
import pMemoize from "p-memoize";
import { z } from "zod";
import { may, permit, type Viewer } from "../access.ts";
import { banBot, changeBot, deleteVersion, reinstateBot, withdrawBot } from "../actions/departures.ts";
import type { Routes } from "../context.ts";
import { userOf } from "../plugins/auth.ts";
import { viewerOf } from "../plugins/guard.ts";
import { botShower, showFiles } from "../views/bots.ts";
import { hiddenAfter } from "../views/freeze.ts";
import { asHost, asUser, ById, BySlug, NoContent } from "./params.ts";

const tags = ["Bots"];
const botList = { tags, querystring: PageQuery, response: { 200: pageOf(Bot) } };
const BotQuery = PageQuery.extend({
  search: Search,
  status: z
    .enum(["playing", "disqualified"])
    .optional()
    .describe("Only the bots whose latest version has this status."),
});

const asOwner = { ...asUser, logs: "plain" } as const;

export const botRoutes: Routes = (app, { db }) => {
  const show = (row: store.BotRow, viewer: Viewer) => botShower(db, viewer)(row);
  const showAll = async ({ items, next }: Page<store.BotRow>, viewer: Viewer): Promise<Page<Bot>> => ({
    items: await Promise.all(items.map(botShower(db, viewer))),
    next,
  });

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
    async ({ query, viewer }) => {
      const { status, search } = query;
      // During a freeze, which of the others' bots have a status is a result too.
      if (status && hiddenAfter(viewer) && !viewer.user) return { items: [], next: null };
      const ownedBy = (status && hiddenAfter(viewer) && viewer.user) || undefined;
      return showAll(
        await store.listBots(db, { arenaId: viewer.arena.id, status, search, ownedBy }, query),
        viewer,
      );
    },
  );

  app.get(
    "/v1/users/me/bots",
    { config: asUser, schema: { ...botList, operationId: "listMyBots", summary: "List your bots" } },
    async (request) => {
      const { items, next } = await store.listBots(db, { ownedBy: userOf(request) }, request.query);
      const showerFor = pMemoize(async (id: number) =>
        botShower(db, await viewerOf(db, request, await store.findArena(db, { id }))),
      );
      return {
        items: await Promise.all(items.map(async (row) => (await showerFor(row.arenaId))(row))),
        next,
      };
    },
  );

  app.get(
    "/v1/bots/:id",
    { schema: { tags, operationId: "getBot", summary: "Read a bot", params: ById, response: { 200: Bot } } },
    async ({ params, viewer }) => show(await store.findBot(db, params.id), viewer),
  );

  app.patch(
    "/v1/bots/:id",
    {
      config: asOwner,
      schema: {
        tags,
        operationId: "updateBot",
        summary: "Rename a bot, or change its description",
        params: ById,
        body: BotPatch,
        response: { 200: Bot },
      },
    },
    async ({ params, body, viewer }) => {
      const bot = await store.findBot(db, params.id);
      permit(viewer, "change", bot);
      await db.transaction().execute((tx) => changeBot(tx, bot, viewer, body));
      return show(await store.findBot(db, bot.id), viewer);
    },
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
    async ({ params, query, viewer }) => {
      const bot = await store.findBot(db, params.id);
      return showAll(await store.listVersions(db, bot.id, query), viewer);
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
    async ({ params, viewer }) => {
      const row = await store.findVersion(db, params.id, params.n);
      const version = { ...(await show(row, viewer)), botId: row.id };
      if ((!row.publicSources || row.isReference) && !may(viewer, "inspect", row)) return version;
      const { entry, files } = await store.loadSource(db, row.programId);
      return { ...version, entry, ...showFiles(files) };
    },
  );

  app.delete(
    "/v1/bots/:id/versions/:n",
    {
      config: asOwner,
      schema: {
        tags,
        operationId: "deleteVersion",
        summary: "Delete a rejected version",
        description: "A bot that is left with no version is deleted too.",
        params: ById.extend({ n: Ordinal }),
        response: NoContent,
      },
    },
    async (request, reply) => {
      const version = await store.findVersion(db, request.params.id, request.params.n);
      permit(request.viewer, "change", version);
      await db.transaction().execute((tx) => deleteVersion(tx, version));
      return reply.code(204).send();
    },
  );

  app.delete(
    "/v1/bots/:id",
    {
      config: asOwner,
      schema: {
        tags,
        operationId: "withdrawBot",
        summary: "Withdraw a bot",
        params: ById,
        response: NoContent,
      },
    },
    async (request, reply) => {
      const bot = await store.findBot(db, request.params.id);
      permit(request.viewer, "change", bot);
      await db.transaction().execute((tx) => withdrawBot(tx, bot, request.viewer, request.arrivedAt));
      return reply.code(204).send();
    },
  );

  app.put(
    "/v1/bots/:id/ban",
    {
      config: asHost,
      schema: {
        tags,
        operationId: "banBot",
        summary: "Ban a bot",
        params: ById,
        body: Ban,
        response: { 200: Bot },
      },
    },
    async ({ params, body, viewer }) => {
      const bot = await store.findBot(db, params.id);
      await db.transaction().execute((tx) => banBot(tx, bot, body.reason));
      return show(await store.findBot(db, bot.id), viewer);
    },
  );

  app.delete(
    "/v1/bots/:id/ban",
    {
      config: asHost,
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

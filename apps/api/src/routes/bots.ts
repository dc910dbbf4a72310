import { hasClosed } from "@hilltop/contest";
import {
  Ban,
  Bot,
  BotPatch,
  type Page,
  PageQuery,
  Refusal,
  Search,
  Version,
  VersionWithFiles,
} from "@hilltop/contract";
import { needsToBuild } from "@hilltop/sandbox";
import * as store from "@hilltop/store";
import pMemoize from "p-memoize";
import { z } from "zod";
import { hiddenAfter, mayReadSource, permit, senderOf, type Viewer } from "../access.ts";
import { apply, applyIn } from "../actions/contest.ts";
import type { Routes } from "../context.ts";
import { userOf } from "../plugins/auth.ts";
import { viewerOf } from "../plugins/guard.ts";
import { botShower, showFiles } from "../views/bots.ts";
import { asHost, asUser, routesOf } from "./route.ts";

const BotQuery = PageQuery.extend({
  search: Search,
  status: z
    .enum(["playing", "disqualified"])
    .optional()
    .describe("Only the bots whose latest version has this status."),
});

const asOwner = { ...asUser, logs: "plain" } as const;

export const botRoutes: Routes = (app, context) => {
  const route = routesOf(app, "Bots");
  const { db } = context;
  const show = (row: store.BotRow, viewer: Viewer) => botShower(db, viewer)(row);
  const showAll = async ({ items, next }: Page<store.BotRow>, viewer: Viewer): Promise<Page<Bot>> => ({
    items: await Promise.all(items.map(botShower(db, viewer))),
    next,
  });

  route("GET /v1/arenas/:slug/bots", "listBots", "List an arena's bots", {
    list: Bot,
    query: BotQuery,
    async handle({ query, viewer }) {
      const { status, search } = query;
      // During a freeze, which of the others' bots have a status is a result too.
      if (status && hiddenAfter(viewer) && !viewer.user) return { items: [], next: null };
      const ownedBy = (status && hiddenAfter(viewer) && viewer.user) || undefined;
      return showAll(
        await store.listBots(db, { arenaId: viewer.arena.id, status, search, ownedBy }, query),
        viewer,
      );
    },
  });

  route("GET /v1/users/me/bots", "listMyBots", "List your bots", {
    ...asUser,
    list: Bot,
    async handle(request) {
      const { items, next } = await store.listBots(db, { ownedBy: userOf(request) }, request.query);
      const showerFor = pMemoize(async (id: number) =>
        botShower(db, await viewerOf(db, request, await store.findArena(db, { id }))),
      );
      return {
        items: await Promise.all(items.map(async (row) => (await showerFor(row.arenaId))(row))),
        next,
      };
    },
  });

  route("GET /v1/bots/:id", "getBot", "Read a bot", {
    answer: Bot,
    handle: async ({ params, viewer }) => show(await store.findBot(db, params.id), viewer),
  });

  route("PATCH /v1/bots/:id", "updateBot", "Rename a bot, or change its description", {
    ...asOwner,
    body: BotPatch,
    answer: Bot,
    async handle({ params, body: { name, description }, viewer, arrivedAt }) {
      const bot = await store.findBot(db, params.id);
      permit(viewer, "change", bot);
      await store.withArena(db, bot.arenaId, async (tx) => {
        const event = { kind: "edit", botId: bot.id, by: senderOf(viewer), name } as const;
        await applyIn(context, tx, bot.arenaId, event, arrivedAt);
        if (description !== undefined) await store.describeBot(tx, bot.id, description || null);
      });
      return show(await store.findBot(db, bot.id), viewer);
    },
  });

  route("GET /v1/bots/:id/versions", "listVersions", "List a bot's versions", {
    list: Version,
    async handle({ params, query, viewer }) {
      const bot = await store.findBot(db, params.id);
      return showAll(await store.listVersions(db, bot.id, query), viewer);
    },
  });

  route("GET /v1/bots/:id/versions/:n", "getVersion", "Read a version", {
    answer: VersionWithFiles,
    async handle({ params, viewer, bearer }) {
      const row = await store.findVersion(db, params.id, params.n);
      const version = { ...(await show(row, viewer)), botId: row.id };
      if (bearer?.scope || !mayReadSource(viewer, row)) return version;
      const { entry, files } = await store.loadSource(db, row.programId);
      return { ...version, entry, ...showFiles(files) };
    },
  });

  route("DELETE /v1/bots/:id/versions/:n", "deleteVersion", "Delete a rejected version", {
    ...asOwner,
    description: "A bot that is left with no version is deleted too.",
    async handle(request) {
      const version = await store.findVersion(db, request.params.id, request.params.n);
      permit(request.viewer, "change", version);
      if (version.status !== "rejected") throw new Refusal(409, "Only a rejected version can be deleted.");
      await store.withArena(db, version.arenaId, async (tx) => {
        if (await store.isBooked(tx, version.versionId))
          throw new Refusal(
            409,
            "This version is in a round that is being played. Delete it once that has ended.",
          );
        await store.deleteVersion(tx, version);
      });
    },
  });

  route("DELETE /v1/bots/:id", "withdrawBot", "Withdraw a bot", {
    ...asOwner,
    async handle({ params, viewer, arrivedAt }) {
      const by = senderOf(viewer);
      if (!(by.isStaff && hasClosed(viewer.arena)))
        permit(viewer, "change", await store.findBot(db, params.id));
      await apply(context, viewer.arena.id, { kind: "withdraw", botId: params.id, by }, arrivedAt);
    },
  });

  route("PUT /v1/bots/:id/ban", "banBot", "Ban a bot", {
    ...asHost,
    logs: "with body",
    body: Ban,
    answer: Bot,
    async handle({ params, body, viewer }) {
      await apply(context, viewer.arena.id, { kind: "ban", botId: params.id, reason: body.reason });
      return show(await store.findBot(db, params.id), viewer);
    },
  });

  route("DELETE /v1/bots/:id/ban", "reinstateBot", "Reinstate a banned bot", {
    ...asHost,
    async handle({ params, viewer }) {
      const { id: arenaId } = viewer.arena;
      await store.withArena(db, arenaId, async (tx) => {
        const { banReason, ownerId: userId } = await store.findBot(tx, params.id);
        await applyIn(context, tx, arenaId, { kind: "ban", botId: params.id, reason: null });
        // The ban has dropped the builds that were waiting.
        const versions = banReason === null ? [] : await store.versionsOf(tx, params.id);
        for (const { versionId, ...source } of versions.filter(({ status }) => status === "building"))
          await store.addBuild(tx, { arenaId, userId, versionId, languages: needsToBuild(source) });
      });
    },
  });
};

import { Arena, ArenaPatch, LIMITS, NewArena, PageQuery, pageOf, Refusal } from "@hilltop/contract";
import * as store from "@hilltop/store";
import { applyIfUnplayed, leavePublishedSeed, startRerun } from "../actions/reruns.ts";
import { applySettings, defaultSettings } from "../actions/settings.ts";
import { gameOf, type Routes } from "../context.ts";
import { showArena } from "../views/arenas.ts";
import { asAdmin, BySlug } from "./params.ts";

const tags = ["Arenas"];

export const arenaRoutes: Routes = (app, context) => {
  const { db, games } = context;

  app.post(
    "/v1/arenas",
    {
      config: asAdmin,
      bodyLimit: LIMITS.arenaBodyBytes,
      schema: {
        tags,
        operationId: "createArena",
        summary: "Create an arena",
        body: NewArena,
        response: { 201: Arena },
      },
    },
    async ({ body, user }, reply) => {
      const game = games.get(body.game.toLowerCase());
      if (!game)
        throw new Refusal(400, `game: "${body.game}" is not one of ${[...games.keys()].join(", ")}.`, "game");
      const details = {
        title: body.title ?? game.title,
        settings: applySettings(game, defaultSettings(game), body.settings),
      };
      const id = await db.transaction().execute((tx) => store.createArena(tx, body.slug, game, details));
      return reply.code(201).send(await showArena(context, await store.findArena(db, { id }), user));
    },
  );

  app.get(
    "/v1/arenas",
    {
      schema: {
        tags,
        operationId: "listArenas",
        summary: "List arenas",
        querystring: PageQuery,
        response: { 200: pageOf(Arena) },
      },
    },
    async ({ query, user }) => {
      const { items, next } = await store.listArenas(db, query);
      return { items: await Promise.all(items.map((arena) => showArena(context, arena, user))), next };
    },
  );

  app.get(
    "/v1/arenas/:slug",
    {
      schema: {
        tags,
        operationId: "getArena",
        summary: "Read an arena",
        params: BySlug,
        response: { 200: Arena },
      },
    },
    async ({ params, user }) => showArena(context, await store.findArena(db, params), user),
  );

  app.patch(
    "/v1/arenas/:slug",
    {
      config: asAdmin,
      bodyLimit: LIMITS.arenaBodyBytes,
      schema: {
        tags,
        operationId: "updateArena",
        summary: "Change an arena's title or settings",
        description:
          "A setting that changes play takes effect with the next rerun, or at once if nothing has been played.",
        params: BySlug,
        body: ArenaPatch,
        response: { 200: Arena },
      },
    },
    async ({ params, body, user }) => {
      const { id } = await store.findArena(db, params);
      await store.withArena(db, id, async (tx, arena) => {
        const game = gameOf(context, arena);
        const settings = applySettings(game, store.settingsOf(arena), body.settings);
        const reopens =
          arena.closed && (settings.closesAt === null || Date.parse(settings.closesAt) > Date.now());
        const { seed, needsRerun } = reopens
          ? await leavePublishedSeed(tx, arena, settings.seed)
          : { ...settings, needsRerun: false };
        await store.updateArena(tx, id, {
          title: body.title ?? arena.title,
          settings: { ...settings, seed },
        });
        if (needsRerun) await startRerun(tx, id, game, undefined);
        else await applyIfUnplayed(tx, id);
      });
      return showArena(context, await store.findArena(db, { id }), user);
    },
  );
};

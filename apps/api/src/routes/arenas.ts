import { Arena, ArenaPatch, LIMITS, NewArena, PageQuery, pageOf, Refusal } from "@hilltop/contract";
import * as store from "@hilltop/store";
import { z } from "zod";
import { may, type Person } from "../access.ts";
import { applyIfUnplayed, followCalendar } from "../actions/reruns.ts";
import { applySettings, defaultSettings, requireExpected } from "../actions/settings.ts";
import { gameOf, type Routes } from "../context.ts";
import { viewerOf } from "../plugins/guard.ts";
import { showArena } from "../views/arenas.ts";
import { asAdmin, asHost, BySlug, NoContent } from "./params.ts";

const tags = ["Arenas"];
const Confirmation = z.strictObject({
  confirm: z.string().optional().describe("The arena's slug or title."),
});

export const arenaRoutes: Routes = (app, context) => {
  const { db, games } = context;
  const show = async (person: Person, arena: store.ArenaRow) =>
    showArena(context, await viewerOf(db, person, arena));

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
      return reply.code(201).send(await show({ user }, await store.findArena(db, { id })));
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
      const { items, next } = await store.listArenas(
        db,
        query,
        may({ user }, "administer") ? undefined : { memberId: user?.id ?? null },
      );
      return { items: await Promise.all(items.map((arena) => show({ user }, arena))), next };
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
    ({ viewer }) => showArena(context, viewer),
  );

  app.patch(
    "/v1/arenas/:slug",
    {
      config: { ...asHost, logs: "with body" },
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
    async ({ viewer, body }) => {
      const { id } = viewer.arena;
      await store.withArena(db, id, async (tx, arena) => {
        requireExpected(gameOf(context, arena), arena, body.expected);
        const settings = applySettings(gameOf(context, arena), store.settingsOf(arena), body.settings);
        await store.saveDetails(tx, id, { title: body.title ?? arena.title, settings });
        if (settings.freezesAt && Date.parse(settings.freezesAt) !== arena.freezesAt?.getTime())
          await store.updateArena(tx, id, { isRevealed: false });
        await followCalendar(tx, context, arena);
        await applyIfUnplayed(tx, id);
      });
      return show(viewer, await store.findArena(db, { id }));
    },
  );

  app.post(
    "/v1/arenas/:slug/reveal",
    {
      config: asHost,
      schema: {
        tags,
        operationId: "revealArena",
        summary: "End the freeze",
        params: BySlug,
        response: { 200: Arena },
      },
    },
    async ({ viewer }) => {
      const { id } = viewer.arena;
      await store.withArena(db, id, async (tx, arena) => {
        if (!store.isFrozen(arena) && !arena.isRevealed) throw new Refusal(409, "This arena is not frozen.");
        await store.updateArena(tx, id, { isRevealed: true });
        await followCalendar(tx, context, arena);
      });
      return show(viewer, await store.findArena(db, { id }));
    },
  );

  app.delete(
    "/v1/arenas/:slug",
    {
      config: asHost,
      schema: {
        tags,
        operationId: "deleteArena",
        summary: "Delete an arena",
        description:
          "Its bots, sources, matches and leaderboards go for good. Give `confirm` in the query or in the body.",
        params: BySlug,
        querystring: Confirmation,
        body: Confirmation.nullish(),
        response: NoContent,
      },
    },
    async ({ viewer: { arena }, query, body }, reply) => {
      if (![arena.slug, arena.title].includes(query.confirm ?? body?.confirm ?? ""))
        throw new Refusal(
          400,
          `This can't be undone. To go ahead, send the arena's slug as confirm: ?confirm=${arena.slug}`,
          "confirm",
        );
      await db.transaction().execute((tx) => store.deleteArena(tx, arena.id));
      return reply.code(204).send();
    },
  );
};

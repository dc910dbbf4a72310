import { arenaWarnings, memberConsequences } from "@hilltop/contest";
import {
  Arena,
  ArenaPatch,
  Consequences,
  LIMITS,
  NewArena,
  Proposal,
  Refusal,
  Reveal,
} from "@hilltop/contract";
import * as store from "@hilltop/store";
import { z } from "zod";
import { may, type Person } from "../access.ts";
import { createArena, eventOf, readOrigins } from "../actions/arenas.ts";
import { apply, foresee } from "../actions/contest.ts";
import type { Routes } from "../context.ts";
import { viewerOf } from "../plugins/guard.ts";
import { showArena } from "../views/arenas.ts";
import { asAdmin, asHost, routesOf } from "./route.ts";

const Confirmation = z.strictObject({
  confirm: z.string().optional().describe("The arena's slug or title."),
});

export const arenaRoutes: Routes = (app, context) => {
  const route = routesOf(app, "Arenas");
  const { db, games } = context;
  const show = async (person: Person, arena: store.ArenaRow) =>
    showArena(context, await viewerOf(db, person, arena));

  route("POST /v1/arenas", "createArena", "Create an arena", {
    ...asAdmin,
    body: NewArena,
    answer: Arena,
    status: 201,
    options: { bodyLimit: LIMITS.arenaBodyBytes },
    async handle({ body, user }) {
      const id = await db.transaction().execute(async (tx) => {
        const from = await readOrigins(tx, [body.from ?? []].flat());
        const gameId = body.game?.toLowerCase() ?? from[0]?.state.arena.game;
        const game = games.get(gameId ?? "");
        if (!game)
          throw new Refusal(
            400,
            `game: ${gameId ? `"${body.game ?? gameId}" is not` : "must be"} one of ${[...games.keys()].join(", ")}.`,
            "game",
          );
        const other = from.find(({ state }) => state.arena.game !== game.id)?.state.arena;
        if (other)
          throw new Refusal(
            422,
            `from: The game of ${other.title} is ${other.game}, not ${game.id}.`,
            "from",
          );
        return createArena(tx, body.slug, game, body, from);
      });
      return await show({ user }, await store.findArena(db, { id }));
    },
  });

  route("GET /v1/arenas", "listArenas", "List arenas", {
    list: Arena,
    async handle({ query, user }) {
      const { items, next } = await store.listArenas(
        db,
        query,
        may({ user }, "administer") ? undefined : { memberId: user?.id ?? null },
      );
      return { items: await Promise.all(items.map((arena) => show({ user }, arena))), next };
    },
  });

  route("GET /v1/arenas/:slug", "getArena", "Read an arena", {
    answer: Arena,
    handle: ({ viewer }) => showArena(context, viewer),
  });

  route("PATCH /v1/arenas/:slug", "updateArena", "Change an arena's words or settings", {
    ...asHost,
    logs: "with body",
    description:
      "A setting that changes play takes effect with the next rerun, or at once if nothing has been played.",
    body: ArenaPatch,
    answer: Arena,
    options: { bodyLimit: LIMITS.arenaBodyBytes },
    async handle({ viewer, body }) {
      const { id } = viewer.arena;
      await apply(context, id, await eventOf(context, viewer.arena, { arena: body }));
      return show(viewer, await store.findArena(db, { id }));
    },
  });

  route("POST /v1/arenas/:slug/preview", "previewChange", "Learn what a change would do, without making it", {
    access: "host",
    body: Proposal,
    answer: Consequences,
    options: { bodyLimit: LIMITS.arenaBodyBytes },
    async handle({ viewer: { arena }, body }) {
      const { before, after } = await foresee(context, db, arena.id, await eventOf(context, arena, body));
      const { changes = [], warnings = [] } =
        "userId" in body ? memberConsequences(before, after, body.userId) : {};
      return { changes, warnings: [...warnings, ...arenaWarnings(before, after)] };
    },
  });

  route("POST /v1/arenas/:slug/reveal", "revealArena", "Reveal the next round, or end the freeze", {
    ...asHost,
    logs: "with body",
    body: Reveal,
    answer: Arena,
    async handle({ viewer, body }) {
      const { id } = viewer.arena;
      await apply(context, id, { kind: "reveal", round: body?.round });
      return show(viewer, await store.findArena(db, { id }));
    },
  });

  route("DELETE /v1/arenas/:slug", "deleteArena", "Delete an arena", {
    ...asHost,
    description:
      "Its bots, sources, matches and leaderboards go for good. Give `confirm` in the query or in the body.",
    query: Confirmation,
    body: Confirmation.nullish(),
    async handle({ viewer: { arena }, query, body }) {
      if (![arena.slug, arena.title].includes(query.confirm ?? body?.confirm ?? ""))
        throw new Refusal(
          400,
          `This can't be undone. To go ahead, send the arena's slug as confirm: ?confirm=${arena.slug}`,
          "confirm",
        );
      await db.transaction().execute((tx) => store.deleteArena(tx, arena.id));
    },
  });
};

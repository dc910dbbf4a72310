import { hash } from "node:crypto";
import { Leaderboard, LeaderboardQuery, makeMarkdown } from "@hilltop/contract";
import { boardOrderOf } from "@hilltop/games";
import * as store from "@hilltop/store";
import { z } from "zod";
import { type Context, gameOf, type Routes } from "../context.ts";
import { findRole } from "../roles.ts";
import { makeCsv } from "../views/csv.ts";
import { BySlug } from "./params.ts";

const FORMATS = {
  json: { type: "application/json", make: (board: Leaderboard) => JSON.stringify(board), limit: 100 },
  csv: { type: "text/csv", make: makeCsv, limit: Number.POSITIVE_INFINITY },
  markdown: { type: "text/markdown", make: makeMarkdown, limit: Number.POSITIVE_INFINITY },
};

const Params = BySlug.extend({ role: z.string() });
const content = {
  "application/json": { schema: Leaderboard },
  "text/csv": { schema: z.string() },
  "text/markdown": { schema: z.string() },
};

export const leaderboardRoutes: Routes = (app, context) => {
  app.get(
    "/v1/arenas/:slug/leaderboards/:role",
    {
      schema: {
        tags: ["Leaderboards"],
        summary: "Read a role's leaderboard",
        params: Params,
        querystring: LeaderboardQuery,
        response: {
          200: { description: "The leaderboard.", content },
          304: z.undefined().describe("Unchanged."),
        },
      },
    },
    async ({ params, query, headers }, reply) => {
      const { type, make } = FORMATS[query.format];
      const body = make(await readLeaderboard(context, params, query));
      const etag = `"${hash("sha1", body, "base64url")}"`;
      reply.headers({ etag, "cache-control": "no-cache" });
      if (headers["if-none-match"]?.includes(etag)) return reply.code(304).send();
      return reply.type(`${type}; charset=utf-8`).send(body);
    },
  );
};

async function readLeaderboard(
  context: Context,
  params: z.infer<typeof Params>,
  query: LeaderboardQuery,
): Promise<Leaderboard> {
  const arena = await store.findArena(context.db, { slug: params.slug });
  const game = gameOf(context, arena);
  const role = findRole(game, params.role, 404);
  // A cursor names its revision, so that the pages of one reading fit together.
  const [cursor, pinned] = query.cursor?.split(".") ?? [];
  const revision = pinned ? Number(pinned) : (query.revision ?? arena.revision);
  const flags = await store.revisionFlags(context.db, arena, revision);
  const standings = await store.loadStandings(context.db, arena.id, revision, role.id);
  const { items, next } = store.pageOfArray(standings, {
    cursor,
    limit: query.limit ?? FORMATS[query.format].limit,
  });
  return {
    arena: arena.slug,
    role: role.id,
    revision,
    ...flags,
    format: game.format,
    better: boardOrderOf(game, role.id).better,
    next: next && `${next}.${revision}`,
    items,
  };
}

import { GameInfo, Language, PageQuery, pageOf } from "@hilltop/contract";
import type { Game } from "@hilltop/games";
import { pageOfArray } from "@hilltop/store";
import type { Routes } from "../context.ts";
import { findLanguages } from "../languages.ts";

const tags = ["Games and languages"];

export const catalogueRoutes: Routes = (app, { db, games }) => {
  app.get(
    "/v1/games",
    { schema: { tags, summary: "List games", querystring: PageQuery, response: { 200: pageOf(GameInfo) } } },
    async ({ query }) => pageOfArray([...games.values()].map(showGame), query),
  );

  app.get(
    "/v1/languages",
    {
      schema: {
        tags,
        summary: "List languages",
        querystring: PageQuery,
        response: { 200: pageOf(Language) },
      },
    },
    async ({ query }) => pageOfArray(await findLanguages(db), query),
  );
};

function showGame(game: Game): GameInfo {
  return {
    ...game,
    roles: game.roles.map(({ id }) => id),
    better: Object.fromEntries(game.roles.map(({ id, better }) => [id, better])),
    defaults: { ...game.defaults, options: game.options.safeParse({}).data },
    houseBots: [...game.houseBots],
  };
}

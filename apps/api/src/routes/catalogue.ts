import { readFile } from "node:fs/promises";
import {
  GameDetail,
  GameInfo,
  Language,
  type Ranking,
  Refusal,
  ServerInfo,
  Starter,
} from "@hilltop/contract";
import { formats } from "@hilltop/formats";
import { bundleForBrowser, type Game, objectionTo, pictureOf, rulesOf, startersOf } from "@hilltop/games";
import { languagesOf } from "@hilltop/match";
import { liveWorkers, pageOfArray } from "@hilltop/store";
import pMemoize from "p-memoize";
import { z } from "zod";
import type { Context, Routes } from "../context.ts";
import { languagesOn } from "../languages.ts";
import { publicPathOf } from "../plugins/public-path.ts";
import { routesOf, textAnswer } from "./route.ts";

const params = { id: z.string() };

export const catalogueRoutes: Routes = (app, context) => {
  const route = routesOf(app, "Games and languages");
  const userRoute = routesOf(app, "Users");
  const { db, games, signup } = context;
  const bundleDrawing = pMemoize(bundleForBrowser);
  const findGame = ({ id }: { id: string }): Game => {
    const game = games.get(id);
    if (!game) throw new Refusal(404, `There is no game "${id}".`);
    return game;
  };

  userRoute("GET /v1/server", "getServer", "Read the server's time, and how one signs up", {
    answer: ServerInfo,
    handle: async () => ({
      signup,
      providers: (["github", "oidc"] as const).filter((name) => context[name]),
      time: new Date().toISOString(),
    }),
  });

  route("GET /v1/games", "listGames", "List games", {
    list: GameInfo,
    handle: async ({ query }) =>
      pageOfArray(
        [...games.values()].map((game) => showGame(context, game)),
        query,
      ),
  });

  route("GET /v1/games/:id", "getGame", "Read a game, with its rules", {
    params,
    answer: GameDetail,
    async handle(request) {
      const game = findGame(request.params);
      return {
        ...showGame(context, game),
        rules: rulesOf(game),
        drawing: game.drawing ? `${publicPathOf(context)}/v1/games/${game.id}/drawing.js` : null,
      };
    },
  });

  route("GET /v1/games/:id/starters", "listStarters", "List a game's starter bots", {
    params,
    list: Starter,
    handle: async (request) => pageOfArray(startersOf(findGame(request.params)), request.query),
  });

  route("GET /v1/games/:id/drawing.js", "getDrawing", "Get the module that draws a game's replays", {
    params,
    response: textAnswer("text/javascript", "A module that exports `draw`."),
    async handle(request, reply) {
      const { drawing } = findGame(request.params);
      if (!drawing) throw new Refusal(404, "This game has no drawing.");
      return reply.type("text/javascript; charset=utf-8").send(await bundleDrawing(drawing));
    },
  });

  route("GET /v1/games/:id/picture.svg", "getPicture", "Get a picture of a game", {
    params,
    response: textAnswer("image/svg+xml", "The picture."),
    async handle(request, reply) {
      const file = pictureOf(findGame(request.params));
      if (!file) throw new Refusal(404, "This game has no picture.");
      return reply
        .type("image/svg+xml")
        .header("cache-control", "max-age=3600")
        .send(await readFile(file, "utf8"));
    },
  });

  route("GET /v1/languages", "listLanguages", "List languages", {
    list: Language,
    handle: async ({ query }) => pageOfArray(languagesOn(await liveWorkers(db)), query),
  });
};

function showGame(context: Context, game: Game): GameInfo {
  const options = game.options.safeParse({}).data;
  const fits = (format: string, ranking: Ranking): boolean =>
    options === undefined || !objectionTo(game, { format, ranking, options, onFault: "disqualify" });
  return {
    ...game,
    formats: formats
      .map(({ id, rankings, traits, idle }) => ({
        id,
        rankings: rankings.filter((each) => fits(id, each)),
        hasShare: traits.hasShare,
        hasFinalRun: traits.isCrowded,
        hasBracket: !!traits.hasBracket,
        canIdle: !!idle,
      }))
      .filter(({ rankings }) => rankings.length > 0),
    picture: pictureOf(game) ? `${publicPathOf(context)}/v1/games/${game.id}/picture.svg` : null,
    roles: game.roles.map(({ id }) => id),
    better: Object.fromEntries(game.roles.map(({ id, better }) => [id, better])),
    tiebreak: game.tiebreak
      ? { name: game.tiebreakName ?? "the game's tie-break", better: game.tiebreak }
      : null,
    optionsSchema: z.toJSONSchema(game.options, { io: "input", unrepresentable: "any" }),
    languages: languagesOf(game),
    fatalFaults: [...game.fatalFaults],
    defaults: { ...game.defaults, options },
    houseBots: [...game.houseBots],
  };
}

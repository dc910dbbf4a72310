import { type Game, type HouseBot, houseBotSource } from "@hilltop/games";
import { type Program, SandboxError } from "@hilltop/sandbox";
import pMemoize from "p-memoize";
import { buildBot } from "./build.ts";

/** Builds a house bot as an entrant's would be built, once for each process. */
export const buildHouseBot = pMemoize(
  async (game: Game, bot: HouseBot): Promise<Program> => {
    const result = await buildBot(game, houseBotSource(game, bot));
    if ("problem" in result) throw new SandboxError(`A house bot doesn't build: ${result.problem.message}`);
    return result.program;
  },
  { cacheKey: ([game, bot]) => new URL(`house/${bot.file}`, game.folder).href },
);

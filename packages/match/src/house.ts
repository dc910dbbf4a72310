import { type Game, type HouseBot, houseBotSource } from "@hilltop/games";
import { type Program, SandboxError } from "@hilltop/sandbox";
import { buildBot } from "./build.ts";

const programs = new Map<string, Promise<Program>>();

/** Builds a house bot as an entrant's would be built, once for each process. */
export function buildHouseBot(game: Game, bot: HouseBot): Promise<Program> {
  const key = new URL(`house/${bot.file}`, game.folder).href;
  const program = programs.get(key) ?? buildAfresh(game, bot);
  programs.set(key, program);
  program.catch(() => programs.delete(key));
  return program;
}

async function buildAfresh(game: Game, bot: HouseBot): Promise<Program> {
  const result = await buildBot(game, houseBotSource(game, bot));
  if ("problem" in result) throw new SandboxError(`A house bot doesn't build: ${result.problem.message}`);
  return result.program;
}

import { type Game, type HouseBot, houseBotFiles } from "@hilltop/games";
import { build, type Program, SandboxError } from "@hilltop/sandbox";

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
  const texts = Object.entries(houseBotFiles(game, bot));
  const files = new Map(texts.map(([path, text]) => [path, Buffer.from(text)]));
  const result = await build(
    { language: "typescript", entry: bot.file, files },
    new URL("kit/", game.folder),
  );
  if ("problem" in result) throw new SandboxError(`A house bot doesn't build: ${result.problem.message}`);
  return result.program;
}

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Game } from "@hilltop/games";
import { buildBot } from "@hilltop/match";
import { checkLanguages, type Program } from "@hilltop/sandbox";
import { parseUpload } from "@hilltop/upload";

/** Builds a bot the first time that it is asked for. */
export type LazyProgram = () => Promise<Program>;

/** The Java files in a folder, which may be missing, by name. */
export function javaBotsIn(folder: string, game: Game): Map<string, LazyProgram> {
  const files = existsSync(folder) ? readdirSync(folder).filter((file) => file.endsWith(".java")) : [];
  return new Map(
    files.sort().map((file) => {
      let program: Promise<Program> | undefined;
      return [basename(file, ".java"), () => (program ??= buildAsUploaded(join(folder, file), game))];
    }),
  );
}

async function buildAsUploaded(path: string, game: Game): Promise<Program> {
  const hint = (await checkLanguages()).find(({ id }) => id === "java")?.hint;
  if (hint) throw new Error(hint);
  const source = await parseUpload({ files: [{ path: basename(path), content: readFileSync(path) }] });
  const result = await buildBot(game, source);
  if ("problem" in result) throw new Error(result.problem.message);
  return result.program;
}

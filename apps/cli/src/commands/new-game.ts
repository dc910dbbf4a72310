import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Slug } from "@hilltop/contract";
import { builtInGames, PROGRAM_SDK, SDK } from "@hilltop/games";
import { readConfig } from "../config.ts";
import { UsageError } from "../exit.ts";
import { statOf, userPath } from "../local/files.ts";
import { type OutputOptions, report, shellWord } from "../terminal/output.ts";

export function newGame(id: string, given: string | undefined, options: OutputOptions): void {
  const [issue] = Slug.safeParse(id).error?.issues ?? [];
  if (issue) throw new UsageError(`A game's id ${issue.message}.`);
  if (builtInGames.has(id)) throw new UsageError(`Hilltop already has a game "${id}".`);

  const shown = given ?? readConfig("HILLTOP_GAMES_DIR").HILLTOP_GAMES_DIR ?? "games";
  const folder = userPath(shown);
  const file = join(folder, `${id}.ts`);
  if (statOf(file)) throw new Error(`${join(shown, `${id}.ts`)} already exists.`);
  const title = id.replace(/[-_]/g, " ").replace(/^./, (first) => first.toUpperCase());
  const skeleton = readFileSync(new URL("skeleton.ts", SDK), "utf8");
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, skeleton.replace('"skeleton"', `"${id}"`).replace('"Skeleton"', `"${title}"`), {
    flag: "wx",
  });
  writeEditorSettings(join(folder, "tsconfig.json"));

  report(options, { game: id, folder, file }, [
    `Wrote ${join(shown, `${id}.ts`)}.`,
    `export HILLTOP_GAMES_DIR=${shellWord(folder)}\nhilltop new ${id}\nhilltop play ${id} my-player`,
  ]);
}

/** Only an editor reads this, to find the types of "hilltop/game". */
function writeEditorSettings(path: string): void {
  const compilerOptions = {
    strict: true,
    target: "esnext",
    module: "preserve",
    noEmit: true,
    allowImportingTsExtensions: true,
    paths: { "hilltop/game": [fileURLToPath(SDK)], "hilltop/game/program": [fileURLToPath(PROGRAM_SDK)] },
  };
  if (!statOf(path)) writeFileSync(path, `${JSON.stringify({ compilerOptions }, null, 2)}\n`);
}

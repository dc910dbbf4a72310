import { readFileSync } from "node:fs";
import { posix } from "node:path";
import type { Game, HouseBot } from "./types.ts";

const VALUE_IMPORT = /^import (?!type )[^;]*? from "(\.[^"]+)";/gm;

/** A house bot's entry file and the helpers that it imports, as an entrant would upload them. */
export function houseBotFiles(game: Game, bot: HouseBot): Record<string, string> {
  const files: Record<string, string> = {};
  const add = (path: string): void => {
    if (path in files) return;
    const text = readFileSync(new URL(`house/${path}`, game.folder), "utf8");
    files[path] = text;
    for (const [, target = ""] of text.matchAll(VALUE_IMPORT)) add(posix.join(posix.dirname(path), target));
  };
  add(bot.file);
  return files;
}

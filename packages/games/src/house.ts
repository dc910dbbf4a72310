import { readFileSync } from "node:fs";
import { posix } from "node:path";
import type { Game, HouseBot } from "./types.ts";

const VALUE_IMPORT = /^import (?!type )[^;]*? from "(\.[^"]+)";/gm;

export interface HouseSource {
  language: "typescript";
  entry: string;
  files: Map<string, Uint8Array>;
}

/** A house bot's entry file and the helpers that it imports, as an entrant would upload them. */
export function houseBotSource(game: Game, bot: HouseBot): HouseSource {
  const files: HouseSource["files"] = new Map();
  const add = (path: string): void => {
    if (files.has(path)) return;
    const text = readFileSync(new URL(`house/${path}`, game.folder), "utf8");
    files.set(path, Buffer.from(text));
    for (const [, target = ""] of text.matchAll(VALUE_IMPORT)) add(posix.join(posix.dirname(path), target));
  };
  add(bot.file);
  return { language: "typescript", entry: bot.file, files };
}

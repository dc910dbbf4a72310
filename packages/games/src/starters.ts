import { existsSync, readdirSync, readFileSync } from "node:fs";
import type { Game } from "./types.ts";

/** In the tree, a starter takes its types from the kit. An entrant gets them in the starter's own folder. */
const KIT_TYPES = /"(?:\.\.\/)+kit\/([\w-]+\.ts)"/g;

export interface Starter {
  language: string;
  role: string;
  files: Record<string, string>;
  /** For an editor alone: the bot builds without them. */
  types: Record<string, string>;
}

/** Read from the game's `starters/LANGUAGE/ROLE` folders. A game without any gets bots that show their view. */
export function startersOf(game: Game): Starter[] {
  const own = new URL("starters/", game.folder);
  const root = existsSync(own) ? own : new URL("own/starters/", import.meta.url);
  return readdirSync(root).flatMap((language) =>
    game.roles.flatMap(({ id: role }) => {
      const folder = new URL(root === own ? `${language}/${role}/` : `${language}/`, root);
      if (!existsSync(folder)) return [];
      const starter: Starter = { language, role, files: {}, types: {} };
      for (const name of readdirSync(folder)) {
        starter.files[name] = readFileSync(new URL(name, folder), "utf8").replace(
          KIT_TYPES,
          (_, file: string) => {
            starter.types[file] = readFileSync(new URL(`kit/${file}`, game.folder), "utf8");
            return `"./${file}"`;
          },
        );
      }
      return [starter];
    }),
  );
}

/** The rules for entrants, in Markdown. */
export function rulesOf(game: Game): string {
  const file = new URL("rules.md", game.folder);
  return existsSync(file) ? readFileSync(file, "utf8") : `# ${game.title}\n\n${game.summary}\n`;
}

export function pictureOf(game: Game): URL | undefined {
  const file = new URL("picture.svg", game.folder);
  return existsSync(file) ? file : undefined;
}

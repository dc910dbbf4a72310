import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startersOf } from "@hilltop/games";
import { languageNamed } from "@hilltop/sandbox";
import { UsageError } from "../exit.ts";
import { findGame, findRole } from "../local/catalogue.ts";
import { statOf, userPath } from "../local/files.ts";
import { type OutputOptions, report, shellWord } from "../terminal/output.ts";

interface Options extends OutputOptions {
  role?: string;
  language: string;
}

export async function newBot(gameId: string, given: string | undefined, options: Options): Promise<void> {
  const game = await findGame(gameId);
  const role = findRole(game, options.role).id;
  const starters = startersOf(game).filter((starter) => starter.role === role);
  const starter = starters.find(({ language }) => language === languageNamed(options.language)?.id);
  if (!starter) {
    const languages = starters.map(({ language }) => language).join(", ");
    throw new UsageError(`There is no starter in "${options.language}". Choose from ${languages}.`);
  }

  const shown = given ?? `my-${role}`;
  const folder = userPath(shown);
  const texts = { ...starter.files, ...starter.types };
  const files = Object.keys(texts);
  const taken = files.find((name) => statOf(join(folder, name)));
  if (taken) throw new Error(`${join(shown, taken)} already exists. Name another folder after the game.`);
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(texts)) writeFileSync(join(folder, name), text, { flag: "wx" });

  const argument = shellWord(shown);
  report(options, { game: game.id, role, language: starter.language, folder, files }, [
    `Wrote ${files.map((name) => join(shown, name)).join(", ")}.`,
    `Watch it:  hilltop play ${game.id} ${argument}\nEnter it:  hilltop submit ARENA ${argument} --role ${role}`,
  ]);
}

import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type Arena, type GameInfo, type Page, Refusal, type Starter } from "@hilltop/contract";
import { startersOf } from "@hilltop/games";
import { languageNamed } from "@hilltop/sandbox";
import { UsageError } from "../exit.ts";
import { findGame, findRole } from "../local/catalogue.ts";
import { statOf, userPath } from "../local/files.ts";
import { arenaPath, connect, type RemoteOptions } from "../remote/client.ts";
import { readLogins } from "../remote/credentials.ts";
import { report, shellWord } from "../terminal/output.ts";

interface Options extends RemoteOptions {
  role?: string;
  language: string;
}

interface Offer {
  id: string;
  title: string;
  roles: readonly { id: string }[];
  starters: readonly Starter[];
  /** Set if the game is a server's. It is `ARENA` where the game was named, and not one of its arenas. */
  arena?: string;
}

export async function newBot(gameId: string, given: string | undefined, options: Options): Promise<void> {
  const game = await findOffer(gameId, options);
  const role = findRole(game, options.role).id;
  const starters = game.starters.filter((starter) => starter.role === role);
  const starter = starters.find(
    ({ language }) => language === (languageNamed(options.language)?.id ?? options.language),
  );
  if (!starter) {
    const languages = starters.map(({ language }) => language).join(", ");
    throw new UsageError(`There is no starter in "${options.language}". Choose from ${languages}.`);
  }

  const shown = given ?? `my-${basename(role)}`;
  const folder = userPath(shown);
  const texts = { ...starter.files, ...starter.types };
  const files = Object.keys(texts);
  const stray = files.find((name) => name !== basename(name));
  if (stray) throw new Error(`The starter has a file outside its folder: ${stray}`);
  const taken = files.find((name) => statOf(join(folder, name)));
  if (taken) throw new Error(`${join(shown, taken)} already exists. Name another folder after the game.`);
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(texts)) writeFileSync(join(folder, name), text, { flag: "wx" });

  const [argument, arena] = [shellWord(shown), shellWord(game.arena ?? "ARENA")];
  const watch = game.arena
    ? `try ${arena} ${argument} --role ${shellWord(role)}`
    : `play ${game.id} ${argument}`;
  report(options, { game: game.id, role, language: starter.language, folder, files }, [
    `Wrote ${files.map((name) => join(shown, name)).join(", ")}.`,
    `Watch it:  hilltop ${watch}\nEnter it:  hilltop submit ${arena} ${argument} --role ${shellWord(role)}`,
  ]);
}

/** A game of this machine, or else a game or an arena of the server. */
async function findOffer(name: string, options: Options): Promise<Offer> {
  try {
    const game = await findGame(name);
    return { ...game, starters: startersOf(game) };
  } catch (error) {
    if (!(error instanceof UsageError) || !(options.url || readLogins().url)) throw error;
    const client = connect(options, { needsToken: false });
    const games = (await client.all<Page<GameInfo>>("/v1/games")).items;
    const orNothing = (cause: unknown) =>
      cause instanceof Refusal && cause.status < 500 ? undefined : Promise.reject(cause);
    const arena = await client.get<Arena>(arenaPath(name)).catch(orNothing);
    const game =
      games.find(({ id }) => id === name.toLowerCase()) ?? games.find(({ id }) => id === arena?.game);
    if (!game)
      throw new UsageError(
        `There is no game or arena "${name}". ${client.url} has the games ${games.map(({ id }) => id).join(", ")}.`,
      );
    const starters = await client.all<Page<Starter>>(`/v1/games/${encodeURIComponent(game.id)}/starters`);
    const slug = arena?.game === game.id ? arena.slug : "ARENA";
    return { ...game, roles: game.roles.map((id) => ({ id })), starters: starters.items, arena: slug };
  }
}

import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { builtInGames, type Games } from "../registry.ts";
import type { Game } from "../types.ts";
import { bundleForBrowser, freezeModule, importDrawing } from "./bundle.ts";
import { completeGame } from "./complete.ts";
import { describeError } from "./describe-error.ts";

const LOAD_MS = 15_000;
const MODULE = /^(?![._])(?!.*\.(d|test)\.ts$).*\.m?[jt]s$/;

export interface Catalogue {
  games: Games;
  /** One sentence for each of the host's modules or drawings that is left out. */
  problems: string[];
}

/** Our games, and those in the host's folder: each `NAME.ts` and each `NAME/game.ts`. */
export async function loadGames(folder: string | undefined): Promise<Catalogue> {
  const catalogue = { games: new Map(builtInGames), problems: [] as string[] };
  if (folder === undefined) return catalogue;
  if (!existsSync(folder)) return { ...catalogue, problems: [`The games folder ${folder} doesn't exist.`] };

  for (const name of readdirSync(folder).sort()) {
    const path = MODULE.test(name) ? join(folder, name) : join(folder, name, "game.ts");
    if (!existsSync(path)) continue;
    try {
      const game = await loadGame(
        pathToFileURL(path),
        pathToFileURL(join(folder, name.replace(/\.m?[jt]s$/, ""), "/")),
      );
      if (catalogue.games.has(game.id)) throw new Error(`There is already a game "${game.id}".`);
      const problem = await drawingProblem(game);
      if (problem) catalogue.problems.push(`The drawing of "${game.id}" is left out. ${problem}`);
      catalogue.games.set(game.id, problem ? { ...game, drawing: undefined } : game);
    } catch (error) {
      catalogue.problems.push(`The game in ${path} is left out. ${describeError(error)}`);
    }
  }
  return catalogue;
}

async function loadGame(source: URL, folder: URL): Promise<Game> {
  const module = await freezeModule(source);
  await importInThread(module);
  const exported = await import(/* @vite-ignore */ module.href);
  return completeGame(exported.default, { folder, module, drawing: exported.draw && source });
}

async function drawingProblem({ drawing }: Game): Promise<string | null> {
  if (!drawing) return null;
  try {
    await bundleForBrowser(drawing);
    return typeof (await importDrawing(drawing)) === "function"
      ? null
      : "Its module exports no function named draw.";
  } catch (error) {
    return `It runs in the browser, so its module can import nothing of Node. ${describeError(error)}`;
  }
}

/** A module that loops or exits as it loads would take this process with it. */
async function importInThread(module: URL): Promise<void> {
  const thread = new Worker(new URL("probe.ts", import.meta.url), { workerData: module.href });
  const signal = AbortSignal.timeout(LOAD_MS);
  try {
    const [problem] = await Promise.race([
      once(thread, "message", { signal }),
      once(thread, "exit").then(() => ["It ended before it had loaded."]),
    ]);
    if (problem) throw new Error(problem);
  } catch (error) {
    throw signal.aborted ? new Error(`It was still loading after ${LOAD_MS / 1000} s.`) : error;
  } finally {
    await thread.terminate();
  }
}

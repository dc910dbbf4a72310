import { execFile } from "node:child_process";
import { globSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { Bot, Page } from "@hilltop/contract";
import { catchTheCat } from "@hilltop/games/catch-the-cat/game";
import { checkLanguages } from "@hilltop/sandbox";
import { Stage, settled } from "../stage.ts";
import { millisOf, seconds } from "./timing.ts";
import { type Benchmark, Skipped } from "./types.ts";

const GAMES = 100;
const run = promisify(execFile);

interface JavaBot {
  path: string;
  name: string;
  source: string;
}

/** From the first submission to the settled leaderboard, on a new `hilltop serve`. */
async function hosted(bots: readonly JavaBot[], env: object): Promise<number> {
  await using stage = new Stage();
  const { admin } = await stage.start("serve", env);
  await admin.post("/v1/arenas", {
    slug: "bench",
    game: catchTheCat.id,
    settings: { gamesPerMatch: GAMES, seed: "bench" },
  });
  const millis = await millisOf(async () => {
    for (const { name, source } of bots) {
      const role = /implements\s+Catcher/.test(source) ? "catcher" : "cat";
      await admin.post("/v1/arenas/bench/bots", { name, role, language: "java", source });
    }
    await settled(admin, "bench");
  });
  const unranked = (await admin.all<Page<Bot>>("/v1/arenas/bench/bots")).items.find(
    ({ status }) => status !== "ranked",
  );
  if (unranked) throw new Error(`${unranked.name} is ${unranked.status}: ${unranked.problem?.message}`);
  return millis;
}

/** Compiling is not counted. */
async function plainLoop(bots: readonly JavaBot[]): Promise<number> {
  await using stage = new Stage();
  const kit = globSync(join(fileURLToPath(catchTheCat.folder), "kit/java/**/*.java"));
  const loop = fileURLToPath(new URL("PlainLoop.java", import.meta.url));
  await run("javac", [
    "-encoding",
    "UTF-8",
    "-d",
    stage.folder,
    loop,
    ...kit,
    ...bots.map(({ path }) => path),
  ]);
  const classes = bots.map(({ name, source }) =>
    [/^package\s+([\w.]+)/m.exec(source)?.[1] ?? [], name].flat().join("."),
  );
  return await millisOf(() =>
    run("java", ["-cp", stage.folder, "PlainLoop", `${GAMES}`, ...classes], { maxBuffer: 2 ** 30 }),
  );
}

let baseline: Promise<number> | undefined;

const contest = (name: string, env: object): Benchmark => ({
  name,
  target: 3,
  async measure({ bots: folder }) {
    const paths = folder
      ? globSync("**/*.java", { cwd: folder })
          .sort()
          .map((path) => join(folder, path))
      : [];
    if (paths.length === 0) throw new Skipped("It needs a folder of Java bots: --bots DIR.");
    const hint = (await checkLanguages()).find(({ id }) => id === "java")?.hint;
    if (hint) throw new Skipped(hint);
    const bots = paths.map((path) => ({
      path,
      name: basename(path, ".java"),
      source: readFileSync(path, "utf8"),
    }));
    const ours = await hosted(bots, env);
    baseline ??= plainLoop(bots);
    const plain = await baseline;
    return { ratio: plain / ours, detail: `${seconds(ours)}, against ${seconds(plain)}` };
  },
});

export const contests = [
  contest("contest", {}),
  contest("contest-every-game", { HILLTOP_PLAY_EVERY_GAME: "1" }),
];

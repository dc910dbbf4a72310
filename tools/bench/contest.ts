import { execFile } from "node:child_process";
import { globSync, readFileSync } from "node:fs";
import { cpus } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { Bot, Page } from "@hilltop/contract";
import { catchTheCat } from "@hilltop/games/catch-the-cat/game";
import { checkLanguages } from "@hilltop/sandbox";
import { Stage, settled } from "../stage.ts";
import { inTurns, median, millisOf } from "./timing.ts";
import { type Benchmark, Skipped } from "./types.ts";

const [GAMES, ROUNDS] = [100, 3];
const run = promisify(execFile);

interface JavaBot {
  path: string;
  name: string;
  source: string;
}

/** The CPU time of the whole machine so far. Jailed processes are nobody's children, so nothing narrower has them all. */
const busyMs = (): number =>
  cpus().reduce((sum, { times }) => sum + times.user + times.nice + times.sys + times.irq, 0);

/** Times `work`, and adds its CPU time to `cpuTimes`. */
async function timed(cpuTimes: number[], work: () => Promise<unknown>): Promise<number> {
  const before = busyMs();
  const millis = await millisOf(work);
  cpuTimes.push(busyMs() - before);
  return millis;
}

/** From the first submission to the settled leaderboard, on a new `hilltop serve`. */
async function hosted(bots: readonly JavaBot[], env: object, cpuTimes: number[]): Promise<number> {
  await using stage = new Stage();
  const { admin } = await stage.start("serve", env);
  await admin.post("/v1/arenas", {
    slug: "bench",
    game: catchTheCat.id,
    settings: { gamesPerMatch: GAMES, seed: "bench" },
  });
  const millis = await timed(cpuTimes, async () => {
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
async function plainLoop(bots: readonly JavaBot[], cpuTimes: number[]): Promise<number> {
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
  return await timed(cpuTimes, () =>
    run("java", ["-cp", stage.folder, "PlainLoop", `${GAMES}`, ...classes], { maxBuffer: 2 ** 30 }),
  );
}

const contest = (name: string, target: number, env: object): Benchmark => ({
  name,
  target,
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
    const [ours, plain]: [number[], number[]] = [[], []];
    const { rounds } = await inTurns(
      ROUNDS,
      () => hosted(bots, env, ours),
      () => plainLoop(bots, plain),
    );
    const cpu = median(ours.map((own, round) => own / (plain[round] as number)));
    return { rounds, note: `${cpu.toFixed(2)} times the CPU time` };
  },
});

export const contests = [
  contest("contest", 3, {}),
  contest("contest-every-game", 1.4, { HILLTOP_PLAY_EVERY_GAME: "1" }),
];

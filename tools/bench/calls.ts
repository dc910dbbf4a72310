import { spawn } from "node:child_process";
import { once } from "node:events";
import { maze } from "@hilltop/games/maze/game";
import { playMatch } from "@hilltop/match";
import { programOf } from "@hilltop/sandbox/testing";
import { leekQueryMicros } from "./leek-queries.ts";
import { inTurns, millisOf } from "./timing.ts";
import type { Benchmark } from "./types.ts";

const CALLS = 40_000;
const ROUNDS = 3;

const ECHO = `const fs = require("node:fs"), line = Buffer.alloc(256);
for (let length; (length = fs.readSync(0, line)) > 0; ) fs.writeSync(1, line, 0, length);`;

/** A short line to a Node process that only sends it back. */
async function pipeMicros(): Promise<number> {
  const child = spawn(process.execPath, ["-e", ECHO], { stdio: ["pipe", "pipe", "inherit"] });
  const trips = (count: number) =>
    new Promise<void>((resolve) => {
      const send = (): void => void (count-- > 0 ? child.stdin.write("can_move East\n") : resolve());
      child.stdout.removeAllListeners("data").on("data", send);
      send();
    });
  await trips(1);
  const millis = await millisOf(() => trips(CALLS));
  child.stdin.end();
  await once(child, "close");
  return (1000 * millis) / CALLS;
}

const LOOPS = {
  javascript: { "bot.js": "for (;;) can_move(East);" },
  python: { "bot.py": "while True: can_move(East)" },
  lua: { "bot.lua": "while true do can_move(East) end" },
};

/** From the end of a match's first game to the end of its second, which leaves out the start of the process. */
async function mazeCallMicros(language: keyof typeof LOOPS): Promise<number> {
  const programs = [await programOf(LOOPS[language], new URL("kit/", maze.folder))];
  const settings = { ...maze.defaults, gamesPerMatch: 2, options: { ticks: CALLS } };
  const ends: number[] = [];
  await playMatch({
    game: maze,
    programs,
    settings,
    seed: "bench",
    onGame: () => ends.push(performance.now()),
  });
  return (1000 * ((ends[1] as number) - (ends[0] as number))) / CALLS;
}

const LANGUAGES = ["javascript", "python", "lua"] as const;

function againstPipe(name: string, target: number, callMicros: () => Promise<number>): Benchmark {
  return {
    name,
    target,
    isCost: true,
    async measure() {
      const [call, pipe] = await inTurns(ROUNDS, callMicros, pipeMicros);
      return {
        ratio: call / pipe,
        detail: `${call.toFixed(1)} µs a call, ${pipe.toFixed(1)} µs a bare round trip`,
      };
    },
  };
}

export const calls: Benchmark[] = [
  ...LANGUAGES.map((language) => againstPipe(`maze-${language}`, 2, () => mazeCallMicros(language))),
  ...LANGUAGES.map((language) =>
    againstPipe(`leek-${language}`, 1, async () =>
      Math.max(...Object.values(await leekQueryMicros(language))),
    ),
  ),
];

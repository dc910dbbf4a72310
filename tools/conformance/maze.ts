import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { maze } from "@hilltop/games/maze/game";
import { retrace, type Summary } from "@hilltop/games/maze/trace";
import { buildBot, playMatch } from "@hilltop/match";
import { requireSame } from "./recordings.ts";
import type { FindCases } from "./types.ts";

const SEEDS = 20;

/** Each Python program must solve one whole maze, and then idle. */
export const mazeCases: FindCases = (folder) =>
  (existsSync(folder) ? readdirSync(folder) : [])
    .filter((entry) => entry.endsWith(".py"))
    .map((entry) => ({
      name: `${entry} on ${SEEDS} seeds`,
      async check(clock) {
        const files = new Map([[entry, readFileSync(join(folder, entry))]]);
        const built = await buildBot(maze, { language: "python", entry, files });
        if ("problem" in built) throw new Error(built.problem.message);
        const settings = { ...maze.defaults, gamesPerMatch: SEEDS, clock, options: {} };
        for (const { number, replay, seats } of await playMatch({
          game: maze,
          players: [built.program],
          settings,
          seed: "conformance",
        })) {
          const reason = (replay.setup as Summary).result?.reason;
          const run = {
            reason,
            score: seats[0]?.score,
            fault: seats[0]?.fault,
            retraced: retrace(replay).score,
          };
          requireSame(`run ${number}`, run, { reason: "idle", score: 2048, fault: null, retraced: 2048 });
        }
      },
    }));

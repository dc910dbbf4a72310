import { once } from "node:events";
import { catchTheCat } from "@hilltop/games/catch-the-cat/game";
import { Stage, settled } from "../stage.ts";
import { RANDOM_JS, SEARCHING_CAT } from "./bots.ts";
import { inTurns, millisOf } from "./timing.ts";
import type { Benchmark } from "./types.ts";

const ROUNDS = 3;

/** A rerun of heavy matches on two one-slot workers, against the same rerun on one. */
const onTwoWorkers = (name: string, botsPerRole: number, gamesPerMatch: number): Benchmark => ({
  name,
  target: 1.7,
  async measure() {
    await using stage = new Stage();
    await stage.usePostgresAndRedis();
    const startWorker = () => stage.start("worker", { HILLTOP_WORKER_SLOTS: "1" });
    const { admin } = await stage.start("api");
    await startWorker();
    let second = await startWorker();
    await admin.post("/v1/arenas", {
      slug: "bench",
      game: catchTheCat.id,
      settings: { gamesPerMatch, seed: "bench" },
    });
    for (let index = 0; index < botsPerRole; index++) {
      for (const [role, source] of Object.entries({ cat: SEARCHING_CAT, catcher: RANDOM_JS.catcher })) {
        const bot = {
          name: `${role} ${index}`,
          role,
          language: "javascript",
          source: `${source}\nglobalThis.id = ${index};`,
        };
        await admin.post("/v1/arenas/bench/bots", bot);
      }
    }
    // The first tournament warms both workers.
    await settled(admin, "bench");

    const rerun = async () => {
      await admin.post("/v1/arenas/bench/tournaments", {});
      await settled(admin, "bench");
    };
    return await inTurns(
      ROUNDS,
      async () => {
        if (second.child.killed) second = await startWorker();
        return millisOf(rerun);
      },
      async () => {
        second.child.kill("SIGINT");
        await once(second.child, "close");
        return millisOf(rerun);
      },
    );
  },
});

export const workers = [onTwoWorkers("workers", 4, 2), onTwoWorkers("long-match", 1, 100)];

import { catchTheCat } from "@hilltop/games/catch-the-cat/game";
import { Stage, settled } from "../stage.ts";
import { RANDOM_JS, SEARCHING_CAT } from "./bots.ts";
import { millisOf, seconds } from "./timing.ts";
import type { Benchmark } from "./types.ts";

const [BOTS_PER_ROLE, GAMES] = [4, 2];

export const workers: Benchmark = {
  name: "workers",
  target: 1.7,
  async measure() {
    await using stage = new Stage();
    await stage.usePostgresAndRedis();
    const startWorker = () => stage.start("worker", { HILLTOP_WORKER_SLOTS: "1" });
    const { admin } = await stage.start("api");
    await startWorker();
    await admin.post("/v1/arenas", {
      slug: "bench",
      game: catchTheCat.id,
      settings: { gamesPerMatch: GAMES, seed: "bench" },
    });
    for (let index = 0; index < BOTS_PER_ROLE; index++) {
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
    await settled(admin, "bench");

    const rerun = async () => {
      await admin.post("/v1/arenas/bench/tournaments", {});
      await settled(admin, "bench");
    };
    const one = await millisOf(rerun);
    await startWorker();
    await rerun(); // The first worker was warm too.
    const two = await millisOf(rerun);
    return { ratio: one / two, detail: `${seconds(two)}, against ${seconds(one)}` };
  },
};

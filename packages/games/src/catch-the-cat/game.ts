import { z } from "zod";
import type { Game } from "../types.ts";
import { houseBots } from "./house-bots.ts";
import { protocol } from "./protocol.ts";
import { forfeit, referee, rescore, type View } from "./referee.ts";

export const catchTheCat: Game<unknown, View> = {
  id: "catch-the-cat",
  title: "Catch the Cat",
  summary: "A catcher drops buckets on a wrapping hexagonal board. The cat stays free for as long as it can.",
  moveHint: "A catcher names a cell, such as [3, 4], and a cat a step, such as [1, 0].",
  rulesVersion: 1,
  format: "round-robin",
  roles: [
    { id: "cat", better: "higher" },
    { id: "catcher", better: "lower" },
  ],
  fatalFaults: ["illegal-move", "error", "timeout", "memory"],
  defaults: { gamesPerMatch: 100, moveCpuMs: 200, memoryMb: 128, onFault: "disqualify" },
  options: z.strictObject({}),
  seats: () => ["cat", "catcher"],
  referee,
  forfeit,
  rescore,
  protocol,
  drawing: new URL("drawing.ts", import.meta.url),
  folder: new URL("./", import.meta.url),
  houseBots,
};

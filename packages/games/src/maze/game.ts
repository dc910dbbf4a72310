import type { Game } from "../types.ts";
import { houseBots } from "./house-bots.ts";
import { Options } from "./options.ts";
import { referee } from "./referee.ts";
import { rescore } from "./trace.ts";

export const maze: Game<Options, null> = {
  id: "maze",
  title: "Maze",
  summary: "A drone grows hedge mazes and hunts their treasure, against a clock that counts its calls.",
  rulesVersion: 1,
  format: "solo",
  roles: [{ id: "player", better: "higher" }],
  tiebreak: "lower",
  tiebreakName: "the tick of the last payment",
  moveHint:
    "Type a call, such as plant(Entities.Bush), use_item(Items.Weird_Substance, 8 * 32) or move(North).",
  fatalFaults: [],
  defaults: { gamesPerMatch: 5, moveCpuMs: 1000, memoryMb: 128, onFault: "forfeit" },
  options: Options,
  seats: () => ["player"],
  referee,
  rescore,
  drawing: new URL("drawing.ts", import.meta.url),
  folder: new URL("./", import.meta.url),
  houseBots,
};

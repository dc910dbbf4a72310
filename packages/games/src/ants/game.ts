import type { Game } from "../types.ts";
import { houseBots } from "./house-bots.ts";
import type { View } from "./kit/view.ts";
import { type Options, options } from "./options.ts";
import { checkTyped } from "./orders.ts";
import { protocol } from "./protocol.ts";
import { referee } from "./referee.ts";
import { rescore } from "./replay.ts";

export const ants: Game<Options, View> = {
  id: "ants",
  title: "Ants",
  summary: "Two to ten colonies gather food in the fog, fight, and raze each other's hills.",
  moveHint:
    'List your orders, such as [[12, 30, "n"]], or [] for none. Your ants are those of owner 0 in the view. The first answer only sets up, so send [].',
  rulesVersion: 1,
  format: "ladder",
  roles: [{ id: "player", better: "higher" }],
  fatalFaults: [],
  defaults: { gamesPerMatch: 1, moveCpuMs: 1000, memoryMb: 256, onFault: "forfeit" },
  options,
  seats: ({ players }) => Array.from({ length: players }, () => "player"),
  referee,
  checkTyped,
  rescore,
  firstMoveCpuMs: ({ loadtime }) => loadtime,
  protocol,
  drawing: new URL("drawing.ts", import.meta.url),
  folder: new URL("./", import.meta.url),
  houseBots,
};

import type { Game } from "../types.ts";
import { checkTyped } from "./answers.ts";
import { houseBots } from "./house-bots.ts";
import type { View } from "./kit/view.ts";
import { Options } from "./options.ts";
import { protocol } from "./protocol.ts";
import { referee } from "./referee.ts";
import { rescore } from "./replay.ts";

export const halite2: Game<Options, View> = {
  id: "halite2",
  title: "Halite II",
  summary: "Two or four fleets settle planets, build ships and fight for a continuous map.",
  moveHint:
    'List your orders, such as [["t", 0, 7, 90], ["d", 1, 4]], or [] for none. The first answer only sets up, and is ignored.',
  rulesVersion: 1,
  format: "ladder",
  roles: [{ id: "player", better: "higher" }],
  fatalFaults: [],
  defaults: { gamesPerMatch: 1, moveCpuMs: 2000, memoryMb: 256, onFault: "forfeit" },
  options: Options,
  seats: ({ players }) => Array(players).fill("player"),
  referee,
  checkTyped,
  rescore,
  firstMoveCpuMs: () => 60_000,
  protocol,
  drawing: new URL("drawing.ts", import.meta.url),
  folder: new URL("./", import.meta.url),
  houseBots,
};

import type { Game } from "../types.ts";
import { houseBots } from "./house-bots.ts";
import type { View } from "./messages.ts";
import { Options } from "./options.ts";
import { referee } from "./referee.ts";
import { rescore } from "./replay.ts";

export const leekDuel: Game<Options, View> = {
  id: "leek-duel",
  title: "Leek duel",
  summary: "Two leeks fight among obstacles with weapons and chips, on a budget of operations.",
  moveHint: "Type a call, such as setWeapon(WEAPON_MAGNUM), moveToward(getNearestEnemy()) or getLife().",
  rulesVersion: 1,
  format: "ladder",
  roles: [{ id: "player", better: "higher" }],
  fatalFaults: [],
  defaults: { gamesPerMatch: 1, moveCpuMs: 10_000, memoryMb: 256, onFault: "forfeit" },
  options: Options,
  seats: () => ["player", "player"],
  referee,
  rescore,
  drawing: new URL("drawing.ts", import.meta.url),
  folder: new URL("./", import.meta.url),
  houseBots,
};

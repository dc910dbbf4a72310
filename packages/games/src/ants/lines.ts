// The text that the 2011 engine sends to a bot, byte for byte.
import type { Seen, Sight } from "./sight.ts";
import type { World } from "./world.ts";

export interface Limits {
  loadMs: number;
  turnMs: number;
  playerSeed: number | string;
}

/** How a player stands when a bot is told that its game is over. */
export interface Standing {
  score: number;
  status: "survived" | "eliminated" | "timeout" | "crashed";
  /** The last turn that it was sent. */
  turns: number;
}

export function makeSetup({ map, rules }: World, { loadMs, turnMs, playerSeed }: Limits): string {
  const settings = {
    turn: 0,
    loadtime: loadMs,
    turntime: turnMs,
    rows: map.grid.rows,
    cols: map.grid.cols,
    turns: rules.turns,
    viewradius2: rules.viewRadius2,
    attackradius2: rules.attackRadius2,
    spawnradius2: rules.spawnRadius2,
    player_seed: playerSeed,
  };
  return `${Object.entries(settings)
    .map(([key, value]) => `${key} ${value}\n`)
    .join("")}ready\n`;
}

export function makeTurn(turn: number, seen: Seen): string {
  return `turn ${turn}\n${makeView(seen)}go\n`;
}

/** `standings` are by true player number. */
export function makeEnd(standings: readonly Standing[], sight: Sight): string {
  const list = (key: keyof Standing): string =>
    standings.map((_, number) => standings[sight.met[number] ?? -1]?.[key] ?? "None").join(" ");
  const head = `end\nplayers ${standings.length}\nscore ${list("score")}\nstatus ${list("status")}\nplayerturns ${list("turns")}\n`;
  return `${head}${makeView(sight.report())}go\n`;
}

function makeView({ water, hills, ants, food, dead }: Seen): string {
  const lines = (key: string, items: readonly number[][]): string =>
    items.map((item) => `${key} ${item.join(" ")}\n`).join("");
  return lines("w", water) + lines("h", hills) + lines("a", ants) + lines("f", food) + lines("d", dead);
}

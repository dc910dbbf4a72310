// The text that the 2011 engine and its bots exchange, byte for byte.
import type { Protocol } from "../types.ts";
import type { Owned, Place, Seen, Settings, Standing, View } from "./kit/view.ts";
import { MAX_SIDE } from "./map.ts";

const SETTINGS: (keyof Settings)[] = [
  "loadtime",
  "turntime",
  "rows",
  "cols",
  "turns",
  "viewradius2",
  "attackradius2",
  "spawnradius2",
  "player_seed",
];
const ORDER = /^\s*o\s+\+?(\d+)\s+\+?(\d+)\s+([nsew])\s*$/i;
/** Made once, since printing numbers would be most of the work of a view. */
const SPACED = Array.from({ length: MAX_SIDE }, (_, number) => `${number} `);
const ENDED = Array.from({ length: MAX_SIDE }, (_, number) => `${number}\n`);

export const protocol: Protocol<View> = { write: makeText, lastLine: "go", read: parseOrders };

export function makeText(view: View): string {
  const { turn, settings, end } = view;
  if (end) {
    const list = (key: keyof Standing): string =>
      Array.from({ length: end.players }, (_, owner) => end.standings[owner]?.[key] ?? "None").join(" ");
    const lists = `score ${list("score")}\nstatus ${list("status")}\nplayerturns ${list("turns")}\n`;
    return `end\nplayers ${end.players}\n${lists}${makeSeen(view)}go\n`;
  }
  if (turn === 0) return `turn 0\n${SETTINGS.map((key) => `${key} ${settings[key]}\n`).join("")}ready\n`;
  return `turn ${turn}\n${makeSeen(view)}go\n`;
}

function makeSeen({ water, hills, ants, food, dead }: Seen): string {
  return (
    linesOf("w ", water) +
    linesOf("h ", hills) +
    linesOf("a ", ants) +
    linesOf("f ", food) +
    linesOf("d ", dead)
  );
}

function linesOf(start: string, items: readonly (Place | Owned)[]): string {
  let text = "";
  for (const item of items)
    text +=
      start + SPACED[item[0]] + (item.length === 2 ? ENDED[item[1]] : `${SPACED[item[1]]}${ENDED[item[2]]}`);
  return text;
}

/** Skips every line that is no order. */
export function parseOrders(text: string): unknown[] {
  const orders: unknown[] = [];
  for (const line of text.split("\n")) {
    const match = ORDER.exec(line);
    if (match) orders.push([Number(match[1]), Number(match[2]), match[3]]);
  }
  return orders;
}

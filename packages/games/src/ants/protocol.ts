// The text that the 2011 engine and its bots exchange, byte for byte.
import type { Protocol } from "../types.ts";
import type { Seen, Settings, Standing, View } from "./kit/view.ts";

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
  let text = "";
  for (const [row, col] of water) text += `w ${row} ${col}\n`;
  for (const [row, col, owner] of hills) text += `h ${row} ${col} ${owner}\n`;
  for (const [row, col, owner] of ants) text += `a ${row} ${col} ${owner}\n`;
  for (const [row, col] of food) text += `f ${row} ${col}\n`;
  for (const [row, col, owner] of dead) text += `d ${row} ${col} ${owner}\n`;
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

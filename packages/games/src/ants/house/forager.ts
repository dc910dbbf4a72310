import type { Order, View } from "../kit/view.ts";
import { Board, type Square } from "./board.ts";
import { March } from "./march.ts";

const RANGE = 12;

let board: Board | undefined;
/** The side towards which each roaming ant last stepped. */
let headings = new Map<Square, number>();

export function takeTurn(view: View): Order[] {
  board ??= new Board(view.settings);
  board.learn(view);
  const march = new March(board, view);
  // An enemy hill draws several ants, since the first often dies with a defender.
  const hills = board.theirs(view.hills);
  march.fetch([...board.squares(view.food), ...hills, ...hills, ...hills], RANGE);

  // The others walk straight on until something is in the way.
  const before = headings;
  headings = new Map();
  for (const ant of march.idle) {
    const [sides, exits] = [board.sides[ant] as Square[], march.exits(ant)];
    const ahead = sides[before.get(ant) ?? -1];
    const to = exits.find((exit) => exit === ahead) ?? exits[Math.floor(Math.random() * exits.length)] ?? ant;
    headings.set(to, sides.indexOf(to));
    march.send(ant, to);
  }
  return march.orders;
}

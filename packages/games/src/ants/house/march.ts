import type { Direction, Order, View } from "../kit/view.ts";
import type { Board, Square } from "./board.ts";

/** One turn's orders. No two ants end on one square. */
export class March {
  readonly orders: Order[] = [];
  /** The ants that have no task yet. */
  readonly idle: Set<Square>;
  readonly #board: Board;
  readonly #taken: Set<Square>;

  constructor(board: Board, view: View) {
    this.#board = board;
    this.idle = new Set(board.mine(view.ants));
    this.#taken = new Set([...this.idle, ...board.squares(view.food)]);
  }

  /** Where an ant may step. */
  exits(ant: Square): Square[] {
    const { sides, water } = this.#board;
    return (sides[ant] as Square[]).filter((next) => !water[next] && !this.#taken.has(next));
  }

  /** `to` is one of the ant's exits, or its own square. */
  send(ant: Square, to: Square): void {
    const { sides, cols } = this.#board;
    this.idle.delete(ant);
    if (to === ant) return;
    this.#taken.delete(ant);
    this.#taken.add(to);
    const direction = "nesw".charAt((sides[ant] as Square[]).indexOf(to)) as Direction;
    this.orders.push([Math.floor(ant / cols), ant % cols, direction]);
  }

  /** Sends the nearest idle ant to each goal, if one is within `range` steps and its step is safe. */
  fetch(goals: readonly Square[], range: number, isSafe: (square: Square) => boolean = () => true): void {
    const { sides, water } = this.#board;
    // The searches spread a step at a time, all together, so the closest pairs are made first.
    let searches = goals.map((goal) => ({ edge: [goal], reached: new Set([goal]) }));
    for (let steps = 0; steps < range && this.idle.size > 0; steps++) {
      searches = searches.filter((search) => {
        for (const square of search.edge.splice(0)) {
          for (const next of sides[square] as Square[]) {
            if (water[next] || search.reached.has(next)) continue;
            if (this.idle.has(next) && isSafe(square)) {
              this.send(next, this.#taken.has(square) ? next : square);
              return false;
            }
            search.reached.add(next);
            search.edge.push(next);
          }
        }
        return true;
      });
    }
  }
}

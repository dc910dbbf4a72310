import type { Square } from "./grid.ts";
import type { Owned, Place, Seen } from "./kit/view.ts";
import type { Piece } from "./map.ts";
import { standingHills, type World } from "./world.ts";

const inOrder = (a: Piece, b: Piece): number => a.square - b.square || a.owner - b.owner;

/** One player's knowledge of a game: the water that it has found, and its own numbers for the others. */
export class Sight {
  /** True player numbers, in the order in which the viewer met them. */
  readonly met: number[];
  readonly #world: World;
  readonly #player: number;
  /** For each square, the last look that covered it, or 0. */
  readonly #seenAt: Uint32Array;
  /** How far the view reaches to each side, by row offset. */
  readonly #spans = new Map<number, { left: number; width: number }>();
  #looks = 0;
  #newWater: Square[] = [];

  constructor(world: World, player: number) {
    this.#world = world;
    this.#player = player;
    this.#seenAt = new Uint32Array(world.map.grid.size);
    this.met = [player];
    for (const [rows, cols] of world.reach.view) {
      const span = this.#spans.get(rows) ?? { left: cols, width: 0 };
      this.#spans.set(rows, { ...span, width: span.width + 1 });
    }
    this.look();
  }

  sees(square: Square): boolean {
    return this.#seenAt[square] === this.#looks;
  }

  /** Call this after each turn. */
  look(): void {
    this.#looks++;
    for (const { square, owner } of this.#world.ants) if (owner === this.#player) this.#lookFrom(square);
    for (const { owner } of this.#visible(this.#world.ants)) this.#numberOf(owner);
  }

  /** What to send now. Water is reported once. */
  report(): Seen {
    const { map, food, ants, dead } = this.#world;
    const place = (square: Square): Place => [map.grid.rowOf(square), map.grid.colOf(square)];
    const places = (squares: Square[]): Place[] => squares.sort((a, b) => a - b).map(place);
    const owned = ({ square, owner }: Piece): Owned => [
      map.grid.rowOf(square),
      map.grid.colOf(square),
      this.#numberOf(owner),
    ];
    return {
      water: places(this.#newWater.splice(0)),
      hills: this.#visible(standingHills(this.#world)).map(owned),
      ants: this.#visible(ants).map(owned),
      food: places([...food].filter((square) => this.sees(square))),
      dead: dead
        .filter(({ square, owner }) => owner === this.#player || this.sees(square))
        .sort(inOrder)
        .map(owned),
    };
  }

  #lookFrom(centre: Square): void {
    const { grid, water } = this.#world.map;
    const [seenAt, now] = [this.#seenAt, this.#looks];
    for (const [rows, { left, width }] of this.#spans) {
      const rowStart = ((grid.rowOf(centre) + rows + grid.rows) % grid.rows) * grid.cols;
      let col = (grid.colOf(centre) + left + grid.cols) % grid.cols;
      for (let step = 0; step < width; step++) {
        const square = rowStart + col;
        if (seenAt[square] === 0 && water[square]) this.#newWater.push(square);
        seenAt[square] = now;
        if (++col === grid.cols) col = 0;
      }
    }
  }

  #visible(pieces: readonly Piece[]): Piece[] {
    return pieces.filter(({ square }) => this.sees(square)).sort(inOrder);
  }

  #numberOf(owner: number): number {
    return this.met.includes(owner) ? this.met.indexOf(owner) : this.met.push(owner) - 1;
  }
}

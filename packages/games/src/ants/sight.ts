import type { Square } from "./grid.ts";
import type { Owned, Place, Seen } from "./kit/view.ts";
import type { Piece } from "./map.ts";
import { inOrder, squaresOf } from "./pieces.ts";
import { Vision } from "./vision.ts";
import { standingHills, type World } from "./world.ts";

/** One player's knowledge of a game: the water that it has found, and its own numbers for the others. */
export class Sight {
  /** True player numbers, in the order in which the viewer met them. */
  readonly met: number[];
  readonly #world: World;
  readonly #player: number;
  readonly #vision: Vision;
  readonly #newWater: Square[] = [];

  constructor(world: World, player: number) {
    this.#world = world;
    this.#player = player;
    this.#vision = new Vision(world.map.grid, world.reach.view);
    this.met = [player];
    this.look();
  }

  /** Call this after each turn. */
  look(): void {
    const { ants, map } = this.#world;
    for (const square of this.#vision.lookFrom(squaresOf(ants, this.#player)))
      if (map.water[square]) this.#newWater.push(square);
    if (this.met.length === map.players) return;
    const strangers = ants.filter(({ owner }) => !this.met.includes(owner));
    for (const { owner } of this.#visible(strangers)) this.#numberOf(owner);
  }

  /** What to send now. Water is reported once. */
  report(): Seen {
    const { map, food, ants, dead } = this.#world;
    const vision = this.#vision;
    const place = (square: Square): Place => [map.grid.rowOf(square), map.grid.colOf(square)];
    const places = (squares: Square[]): Place[] => squares.sort((a, b) => a - b).map(place);
    const owned = ({ square, owner }: Piece): Owned => [
      map.grid.rowOf(square),
      map.grid.colOf(square),
      this.#numberOf(owner),
    ];
    const mourned = dead.filter(({ square, owner }) => owner === this.#player || vision.sees(square));
    return {
      water: places(this.#newWater.splice(0)),
      hills: this.#visible(standingHills(this.#world)).map(owned),
      ants: this.#visible(ants).map(owned),
      food: places([...food].filter((square) => vision.sees(square))),
      dead: inOrder(mourned).map(owned),
    };
  }

  #visible(pieces: readonly Piece[]): readonly Piece[] {
    return inOrder(pieces.filter(({ square }) => this.#vision.sees(square)));
  }

  #numberOf(owner: number): number {
    const number = this.met.indexOf(owner);
    return number >= 0 ? number : this.met.push(owner) - 1;
  }
}

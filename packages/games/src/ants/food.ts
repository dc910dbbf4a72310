import type { Random } from "../random.ts";
import type { Square } from "./grid.ts";
import type { AntsMap } from "./map.ts";
import { symmetriesOf } from "./symmetry.ts";
import { NOBODY, type World } from "./world.ts";

export interface FoodRules {
  kind: "symmetric" | "random" | "none";
  /** Each player's share is `rate` pieces in `turns` turns. */
  rate: number;
  turns: number;
  /** At the start there is a piece for this many squares of land. */
  start: number;
  /** How many of those each player can see. */
  visible: number;
}

/** Deals sets of squares from a cycle that is shuffled anew on each pass. */
class Deck {
  readonly #sets: Square[][];
  readonly #random: Random;
  #left: Square[][] = [];

  constructor(sets: Square[][], random: Random) {
    this.#sets = sets;
    this.#random = random;
  }

  /** Whole sets, for as long as the next one fits. */
  deal(budget: number): Square[] {
    const dealt: Square[] = [];
    for (;;) {
      if (this.#left.length === 0) this.#left = this.#random.shuffle(this.#sets);
      const next = this.#left.at(-1);
      if (!next || dealt.length + next.length > budget) return dealt;
      dealt.push(...next);
      this.#left.pop();
    }
  }
}

/** Decides where food appears. It changes nothing in the world. */
export class FoodSupply {
  readonly #rules: FoodRules;
  readonly #random: Random;
  readonly #sets: Square[][];
  readonly #deck: Deck;
  /** Food whose square was taken, by how much of it waits there. */
  readonly #queued = new Map<Square, number>();
  /** In `1 / rules.turns` pieces, to be exact. */
  #balance = 0;

  constructor(map: AntsMap, rules: FoodRules, random: Random) {
    this.#rules = rules;
    this.#random = random;
    this.#sets =
      rules.kind === "none" ? [] : rules.kind === "random" ? singleSquares(map) : symmetricSets(map);
    this.#deck = new Deck(this.#sets, random);
  }

  atStart(world: World): Square[] {
    const { players, water } = world.map;
    const { kind, start, visible } = this.#rules;
    const near = squaresInView(world);
    const isInView = (set: Square[]): boolean =>
      (kind === "random" || set.length === players) && set.some((square) => near.has(square));
    const land = water.length - water.reduce((sum, isWater) => sum + isWater, 0);
    const inView = new Deck(this.#sets.filter(isInView), this.#random).deal(visible * players);
    return this.#place(world, [...inView, ...this.#deck.deal(Math.floor(land / start) - visible * players)]);
  }

  afterTurn(world: World): Square[] {
    const { rate, turns } = this.#rules;
    this.#balance += rate * world.map.players;
    const dealt = this.#deck.deal(Math.floor(this.#balance / turns));
    this.#balance -= dealt.length * turns;
    return this.#place(world, dealt);
  }

  #place({ map, owners, food }: World, dealt: Square[]): Square[] {
    // What falls on water is spent, and never appears.
    for (const square of dealt)
      if (!map.water[square]) this.#queued.set(square, (this.#queued.get(square) ?? 0) + 1);
    const placed = [...this.#queued].filter(([square]) => owners[square] === NOBODY && !food.has(square));
    for (const [square, waiting] of placed) {
      if (waiting > 1) this.#queued.set(square, waiting - 1);
      else this.#queued.delete(square);
    }
    return placed.map(([square]) => square);
  }
}

function singleSquares({ water, hills }: AntsMap): Square[][] {
  const homes = new Set(hills.map(({ square }) => square));
  return [...water.keys()].filter((square) => !water[square] && !homes.has(square)).map((square) => [square]);
}

/** Each square with its images, less the sets that touch a hill or themselves. */
function symmetricSets(map: AntsMap): Square[][] {
  const symmetries = symmetriesOf(map);
  const sides = map.grid.disc(1).filter(([rows, cols]) => rows !== 0 || cols !== 0);
  const taken = new Set(map.hills.map(({ square }) => square));
  const sets: Square[][] = [];
  for (const square of map.water.keys()) {
    if (taken.has(square)) continue;
    const set = [...new Set(symmetries.map((symmetry) => symmetry(square)))];
    for (const image of set) taken.add(image);
    if (!set.some((image) => sides.some((side) => set.includes(map.grid.shift(image, side))))) sets.push(set);
  }
  return sets;
}

/** The land that can be reached from a hill without leaving its view. */
function squaresInView({ map: { grid, water, hills }, reach }: World): Set<Square> {
  const sides = grid.disc(1);
  return new Set(
    hills.flatMap(({ square: hill }) => {
      const view = new Set(reach.view.map((offset) => grid.shift(hill, offset)));
      const reached = new Set([hill]);
      for (const square of reached) {
        for (const next of sides.map((side) => grid.shift(square, side)))
          if (view.has(next) && !water[next]) reached.add(next);
      }
      return [...reached];
    }),
  );
}

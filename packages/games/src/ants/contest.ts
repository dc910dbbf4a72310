import { type Ending, endingOf, rewardSurvivor } from "./ending.ts";
import type { Settings, Standing, View } from "./kit/view.ts";
import type { Piece } from "./map.ts";
import { acceptOrders, type Orders } from "./orders.ts";
import { Sight } from "./sight.ts";
import { type Chance, playTurn } from "./turn.ts";
import { dropPlayer, isAlive, playerOf, type World } from "./world.ts";

/** A player's unchecked orders for a turn, or why it gave none. */
export type Reply = readonly unknown[] | "timeout" | "crashed";

/** The settings that are no part of the rules. */
export type Terms = Pick<Settings, "loadtime" | "turntime" | "player_seed">;

export interface Played {
  /** By player: those that were carried out. */
  orders: Orders[];
  spawned: Piece[];
  /** The last view of each player that the turn eliminated. */
  farewells: Map<number, View>;
}

/** One game from its setup to its end: who is asked, and what each player is told. It does no input or output. */
export class Contest {
  readonly world: World;
  readonly #settings: Settings;
  readonly #sights: Sight[];
  readonly #progress: Omit<Standing, "score">[];

  constructor(world: World, terms: Terms) {
    const { map, rules } = world;
    this.world = world;
    this.#settings = {
      ...terms,
      rows: map.grid.rows,
      cols: map.grid.cols,
      turns: rules.turns,
      viewradius2: rules.viewRadius2,
      attackradius2: rules.attackRadius2,
      spawnradius2: rules.spawnRadius2,
    };
    this.#sights = world.players.map((_, player) => new Sight(world, player));
    this.#progress = world.players.map(() => ({ status: "survived", turns: 0 }));
  }

  get ending(): Ending | null {
    return endingOf(this.world);
  }

  get standings(): Standing[] {
    return this.#progress.map((progress, player) => ({
      ...progress,
      score: playerOf(this.world, player).score,
    }));
  }

  /** The view of turn 0, for each living player. */
  greet(): Map<number, View> {
    const view = { turn: 0, settings: this.#settings, water: [], hills: [], ants: [], food: [], dead: [] };
    return new Map(this.#living().map((player) => [player, view]));
  }

  /** The next turn's view, for each living player. */
  ask(): Map<number, View> {
    const turn = this.world.turn + 1;
    return new Map(
      this.#living().map((player) => {
        this.#note(player, { turns: turn });
        return [player, this.#viewOf(player, turn)];
      }),
    );
  }

  /** Drops the players that gave no orders. `play` does this itself. */
  dropFaulty(replies: ReadonlyMap<number, Reply>): void {
    for (const [player, status] of replies) {
      if (typeof status !== "string") continue;
      this.#note(player, { status });
      dropPlayer(this.world, player);
    }
  }

  play(replies: ReadonlyMap<number, Reply>, chance: Chance): Played {
    const { world } = this;
    this.dropFaulty(replies);
    const [living, isOver] = [this.#living(), this.ending !== null];
    const orders = world.players.map((_, player) => {
      const reply = replies.get(player);
      return acceptOrders(world, player, typeof reply === "object" && !isOver ? reply : []);
    });
    const spawned = playTurn(world, orders, chance);
    for (const sight of this.#sights) sight.look();

    // In turn, as the original does it: the first of two to fall still hears that the other survived.
    const farewells = new Map<number, View>();
    for (const player of living.filter((each) => !isAlive(world, each))) {
      this.#note(player, { status: "eliminated" });
      farewells.set(player, this.#lastViewOf(player));
    }
    return { orders, spawned, farewells };
  }

  /** Settles the scores, and returns the last view of each living player. */
  finish(): Map<number, View> {
    rewardSurvivor(this.world);
    return new Map(this.#living().map((player) => [player, this.#lastViewOf(player)]));
  }

  #living(): number[] {
    return [...this.world.players.keys()].filter((player) => isAlive(this.world, player));
  }

  #note(player: number, change: Partial<Standing>): void {
    Object.assign(this.#progress[player] as Standing, change);
  }

  #viewOf(player: number, turn: number): View {
    return { turn, settings: this.#settings, ...(this.#sights[player] as Sight).report() };
  }

  #lastViewOf(player: number): View {
    const all = this.standings;
    // Before the report, which may number an owner for the first time.
    const standings = (this.#sights[player] as Sight).met.map((other) => all[other] as Standing);
    return { ...this.#viewOf(player, this.world.turn), end: { players: all.length, standings } };
  }
}

import { type Ending, endingOf, rewardSurvivor } from "./ending.ts";
import { makeEnd, makeTurn, type Standing } from "./lines.ts";
import type { Piece } from "./map.ts";
import { parseOrders } from "./orders.ts";
import { Sight } from "./sight.ts";
import { type Chance, playTurn } from "./turn.ts";
import { dropPlayer, isAlive, playerOf, type World } from "./world.ts";

/** A player's lines for a turn, or why it gave none. */
export type Reply = readonly string[] | "timeout" | "crashed";

/** One game from turn 1 to its end: who is asked, and what each player is told. It does no input or output. */
export class Contest {
  readonly world: World;
  readonly #sights: Sight[];
  readonly #progress: Omit<Standing, "score">[];

  constructor(world: World) {
    this.world = world;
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

  /** The next turn's text, for each living player. */
  ask(): Map<number, string> {
    const turn = this.world.turn + 1;
    return this.#tell(this.#living(), (sight, progress) => {
      progress.turns = turn;
      return makeTurn(turn, sight.report());
    });
  }

  /** Returns the ants that were spawned, and the last text for each player that this turn eliminated. */
  play(
    replies: ReadonlyMap<number, Reply>,
    chance: Chance,
  ): { spawned: Piece[]; farewells: Map<number, string> } {
    const { world } = this;
    for (const [player, progress] of this.#progress.entries()) {
      const reply = replies.get(player);
      if (typeof reply !== "string") continue;
      progress.status = reply;
      dropPlayer(world, player);
    }
    const living = this.#living();
    const orders = world.players.map((_, player) => {
      const reply = replies.get(player);
      return parseOrders(world, player, typeof reply === "object" ? reply : []);
    });
    const spawned = playTurn(world, this.ending ? [] : orders, chance);
    for (const sight of this.#sights) sight.look();

    // In turn, as the original does it: the first of two to fall still hears that the other survived.
    const eliminated = living.filter((player) => !isAlive(world, player));
    const farewells = this.#tell(eliminated, (sight, progress) => {
      progress.status = "eliminated";
      return makeEnd(this.standings, sight);
    });
    return { spawned, farewells };
  }

  /** Settles the scores, and returns the last text for each living player. */
  finish(): Map<number, string> {
    rewardSurvivor(this.world);
    return this.#tell(this.#living(), (sight) => makeEnd(this.standings, sight));
  }

  #living(): number[] {
    return [...this.world.players.keys()].filter((player) => isAlive(this.world, player));
  }

  #tell(
    players: number[],
    write: (sight: Sight, progress: Omit<Standing, "score">) => string,
  ): Map<number, string> {
    return new Map(
      players.map((player) => [
        player,
        write(this.#sights[player] as Sight, this.#progress[player] as Standing),
      ]),
    );
  }
}

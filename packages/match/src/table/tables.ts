// The tables of a worker or a command: a process for each match that it plays at once. So referees use all cores, and one that
// hangs or ends its process takes nothing else with it.
import { builtInGames } from "@hilltop/games";
import { BotPool } from "@hilltop/sandbox";
import { playHere } from "../match.ts";
import { playTile, type Tile } from "../tile.ts";
import type { GameRecord, Match } from "../types.ts";
import type { Order, SentGame, SentMatch } from "./orders.ts";
import { Table } from "./table.ts";

/** The memory that a table's processes may hold while they rest between matches, as a share of its slot's. */
const RESTING = { share: 0.25, mostMb: 2048 };

export class Tables {
  readonly #slots: number;
  readonly #idle: Table[] = [];
  readonly #restingMb: number;
  /** For what is played in this process. */
  readonly #pool: BotPool;
  readonly #playsToo: boolean;
  #playingHere = 0;

  /**
   * `slotMb` is the memory that one slot's bots may take. A command has nothing else to do, and `playsToo`: it takes one built-in
   * match at a time itself, which spares it a table's start. It also takes all trials and tiles, so each bot starts only once.
   */
  constructor(slots: number, { slotMb, playsToo = false }: { slotMb: number; playsToo?: boolean }) {
    this.#slots = slots;
    this.#playsToo = playsToo;
    this.#restingMb = Math.min(RESTING.mostMb, RESTING.share * slotMb);
    this.#pool = new BotPool(this.#restingMb);
  }

  async *playGames(match: Match): AsyncGenerator<GameRecord[]> {
    await using place = this.#take(match);
    if (!place.table) return yield* playHere({ ...match, pool: this.#pool });
    const step = async (order: Order) => {
      const { games, budget } = await place.carryOut<"games">(order);
      if (match.budget) Object.assign(match.budget, budget);
      return games;
    };
    let games = await step({ type: "match", game: gameOf(match), match: sentOf(match) });
    for (; games; games = await step({ type: "go on" })) {
      let hasResumed = false;
      try {
        yield games;
        hasResumed = true;
      } finally {
        if (!hasResumed) await step({ type: "stop" });
      }
    }
  }

  /** Gives each match's games, or null where it is still to be played. */
  async playTile(tile: Tile): Promise<(GameRecord[] | null)[]> {
    if (!tile[0]) return [];
    await using place = this.#take(tile[0], true);
    if (!place.table) return await playTile(tile, this.#pool);
    return (await place.carryOut<"tile">({ type: "tile", game: gameOf(tile[0]), tile: tile.map(sentOf) }))
      .matches;
  }

  async close(): Promise<void> {
    await Promise.all([this.#pool.close(), ...this.#idle.splice(0).map((table) => table.close())]);
  }

  #take(match: Match, isLight = !!match.settings.isTrial) {
    const { game, players } = match;
    const isOwn = this.#playsToo && !game.module && (isLight || this.#playingHere === 0);
    // A game or a player that exists only in this process's memory can't be sent anywhere.
    const canTravel =
      (game.module || builtInGames.get(game.id) === game) &&
      players.every((each) => "artefact" in each || each.askPerson);
    let table: Table | undefined;
    this.#playingHere += Number(isOwn);
    if (canTravel && !isOwn) {
      do table = this.#idle.pop();
      while (table && !table.isAlive);
      table ??= new Table(this.#restingMb);
    }
    return {
      table,
      carryOut: <Type extends "games" | "tile">(order: Order) =>
        (table as Table).carryOut<Type>(order, match).catch(async (error) => {
          await table?.kill();
          table = undefined;
          throw error;
        }),
      [Symbol.asyncDispose]: async (): Promise<void> => {
        this.#playingHere -= Number(isOwn);
        if (table && this.#idle.push(table) > this.#slots) await this.#idle.shift()?.close();
      },
    };
  }
}

const gameOf = ({ game }: Match): SentGame => ({
  id: game.id,
  module: game.module?.href,
  folder: game.folder.href,
});

function sentOf(match: Match): SentMatch {
  const { game, players, signal, tables, pool, onCrash, onGame, onShortcutFailed, ...rest } = match;
  return { ...rest, players: players.map((player) => ("artefact" in player ? player : null)) };
}

import { availableParallelism } from "node:os";
import { canForfeit, type Game } from "@hilltop/games";
import { type GameRecord, type MatchSettings, matchSeed, playMatch } from "@hilltop/match";
import { BotPool, type Program, type Source } from "@hilltop/sandbox";
import pMap from "p-map";
import { readConfig } from "../config.ts";
import { UsageError } from "../exit.ts";
import type { OutputOptions } from "../terminal/output.ts";
import { parseGameOptions } from "./game-options.ts";

export interface PlayOptions extends OutputOptions {
  entry?: string;
  runtime?: Source["runtime"];
  games?: number;
  seed?: string;
  moveCpuMs?: number;
  gameCpuMs?: number;
  memoryMb?: number;
  onFault?: MatchSettings["onFault"];
  option?: [name: string, text: string][];
  jobs?: number;
}

/** Plays as a server's arena with the same settings does, and stores nothing. */
export class LocalArena implements AsyncDisposable {
  readonly game: Game;
  readonly settings: MatchSettings;
  readonly seed: string;
  /** The role of each seat. */
  readonly seats: readonly string[];
  readonly pool: BotPool;
  readonly #jobs: number;

  constructor(game: Game, options: PlayOptions) {
    if (options.onFault === "forfeit" && !canForfeit(game)) {
      throw new UsageError(`${game.title} gives no score for a forfeit.`);
    }
    const { defaults } = game;
    this.game = game;
    this.settings = {
      gamesPerMatch: options.games ?? defaults.gamesPerMatch,
      moveCpuMs: options.moveCpuMs ?? defaults.moveCpuMs,
      gameCpuMs: options.gameCpuMs ?? defaults.gameCpuMs ?? null,
      memoryMb: options.memoryMb ?? defaults.memoryMb,
      onFault: options.onFault ?? defaults.onFault,
      options: parseGameOptions(game, options.option ?? []),
    };
    this.seed = options.seed ?? "hilltop";
    this.seats = game.seats(this.settings.options);
    this.#jobs = options.jobs ?? availableParallelism();
    this.pool = new BotPool(this.#jobs);
  }

  /** A match with a `number` has seeds of its own. */
  play(
    bots: readonly { program: Program }[],
    { onGame, number = 0 }: { onGame?: (record: GameRecord) => void; number?: number } = {},
  ): Promise<GameRecord[]> {
    const { game, settings, pool } = this;
    const shortcuts = { playOnce: !readConfig("HILLTOP_PLAY_EVERY_GAME").HILLTOP_PLAY_EVERY_GAME };
    const seed = matchSeed(this.seed, number);
    const players = bots.map(({ program }) => program);
    return playMatch({ game, players, settings, seed, pool, onGame, shortcuts });
  }

  /** Works on one item for each core, and starts no more after a failure. Results keep the items' order. */
  inParallel<Item, Result>(
    items: readonly Item[],
    work: (item: Item) => Promise<Result>,
    onDone: (done: number) => void = () => {},
  ): Promise<Result[]> {
    let done = 0;
    onDone(0);
    return pMap(items, (item) => work(item).finally(() => onDone(++done)), { concurrency: this.#jobs });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.pool.close();
  }
}

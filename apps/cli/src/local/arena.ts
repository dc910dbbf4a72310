import { availableParallelism } from "node:os";
import type { Ranking } from "@hilltop/contract";
import { type Choice, type Game, gameCpuMsOf, objectionTo, rolesOf } from "@hilltop/games";
import { type GameRecord, type Match, type MatchSettings, matchSeed, playMatch } from "@hilltop/match";
import { BotPool, type Program, type Source } from "@hilltop/sandbox";
import pMap from "p-map";
import { readConfig } from "../config.ts";
import { UsageError } from "../exit.ts";
import type { OutputOptions } from "../terminal/output.ts";
import { parseGameOptions } from "./game-options.ts";

export interface PlayOptions extends OutputOptions {
  entry?: string;
  runtime?: Source["runtime"];
  format?: string;
  ranking?: Ranking;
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
  readonly settings: MatchSettings & Choice;
  readonly seed: string;
  readonly pool: BotPool;
  readonly #jobs: number;

  constructor(game: Game, options: PlayOptions) {
    const { defaults } = game;
    this.game = game;
    const settings = {
      format: options.format,
      ranking: options.ranking,
      gamesPerMatch: options.games ?? defaults.gamesPerMatch,
      moveCpuMs: options.moveCpuMs ?? defaults.moveCpuMs,
      gameCpuMs: options.gameCpuMs ?? defaults.gameCpuMs ?? null,
      memoryMb: options.memoryMb ?? defaults.memoryMb,
      onFault: options.onFault ?? defaults.onFault,
      options: parseGameOptions(game, options.option ?? []),
    };
    const objection = objectionTo(game, settings);
    if (objection) throw new UsageError(objection.message);
    this.settings = { ...settings, gameCpuMs: gameCpuMsOf(game, settings) };
    this.seed = options.seed ?? "hilltop";
    this.#jobs = options.jobs ?? availableParallelism();
    this.pool = new BotPool(this.#jobs);
  }

  /** The role of each seat, in a field of this many bots. */
  seats(entrants?: number): readonly string[] {
    return rolesOf(this.game, this.settings.options, entrants);
  }

  /** A match with a `number` has seeds of its own. */
  play(
    bots: readonly { program: Program; name: string; isReference?: boolean | undefined }[],
    { number = 0, ...table }: Pick<Match, "onGame" | "entrants" | "isCrowd"> & { number?: number } = {},
  ): Promise<GameRecord[]> {
    const { game, settings, pool } = this;
    const shortcuts = { playOnce: !readConfig("HILLTOP_PLAY_EVERY_GAME").HILLTOP_PLAY_EVERY_GAME };
    const seed = matchSeed(this.seed, number);
    const players = bots.map(({ program }) => program);
    const names = bots.map(({ name, isReference }) => ({ id: name, name, isReference }));
    return playMatch({ game, players, bots: names, settings, seed, pool, shortcuts, ...table });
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

import { isDeepStrictEqual } from "node:util";
import type { Progress } from "@hilltop/contract";
import * as store from "@hilltop/store";

/** Changes are gathered for this long, so that a busy arena costs a few queries a second. */
const GATHER_MS = 200;

/** Catches up on notifications that were lost while the database was away. */
const POLL_MS = 5000;

type Watcher = (progress: Progress) => void;

interface Watch {
  /** Each watcher, with the progress that it was last sent. */
  watchers: Map<Watcher, Progress | undefined>;
  stale: boolean;
}

/** Reads each watched arena's progress once, however many watch it. */
export class ProgressFeed {
  readonly #db: store.Db;
  readonly #onError: (error: unknown) => void;
  readonly #listener: store.Listener;
  readonly #poll: NodeJS.Timeout;
  readonly #watches = new Map<number, Watch>();
  #flush: NodeJS.Timeout | undefined;

  constructor(db: store.Db, databaseUrl: string, onError: (error: unknown) => void) {
    this.#db = db;
    this.#onError = onError;
    this.#listener = store.listen(databaseUrl, "arenas", (id) => this.#markStale(Number(id)));
    this.#poll = setInterval(() => {
      for (const id of this.#watches.keys()) this.#markStale(id);
    }, POLL_MS);
  }

  /** Calls the watcher soon, and then at each change. Returns a function that stops it. */
  watch(arenaId: number, watcher: Watcher): () => void {
    const watch = this.#watches.get(arenaId) ?? { watchers: new Map(), stale: true };
    this.#watches.set(arenaId, watch);
    watch.watchers.set(watcher, undefined);
    this.#markStale(arenaId);
    return () => {
      if (watch.watchers.delete(watcher) && watch.watchers.size === 0) this.#watches.delete(arenaId);
    };
  }

  async close(): Promise<void> {
    this.#watches.clear();
    clearInterval(this.#poll);
    clearTimeout(this.#flush);
    await this.#listener.close();
  }

  #markStale(arenaId: number): void {
    const watch = this.#watches.get(arenaId);
    if (!watch) return;
    watch.stale = true;
    this.#flush ??= setTimeout(() => this.#publishStale(), GATHER_MS);
  }

  async #publishStale(): Promise<void> {
    for (const [id, watch] of this.#watches) {
      if (watch.stale) await this.#publish(id, watch).catch(this.#onError);
    }
    this.#flush = undefined;
    for (const [id, { stale }] of this.#watches) if (stale) this.#markStale(id);
  }

  async #publish(id: number, watch: Watch): Promise<void> {
    watch.stale = false;
    const progress = await store.arenaProgress(this.#db, await store.findArena(this.#db, { id }));
    for (const [watcher, seen] of watch.watchers) {
      watch.watchers.set(watcher, progress);
      if (!isDeepStrictEqual(seen, progress)) watcher(progress);
    }
  }
}

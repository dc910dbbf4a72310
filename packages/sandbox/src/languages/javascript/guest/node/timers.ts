interface Timer {
  dueAt: number;
  everyMs: number | undefined;
  run(): void;
}

type Callback = (...values: unknown[]) => void;

/** Timers fire in the right order, but without the wait: nothing else could happen meanwhile. */
export class Timers {
  readonly #pending = new Set<Timer>();
  #now = 0;

  readonly globals = {
    setTimeout: (callback: Callback, ms = 0, ...values: unknown[]) =>
      this.#add(() => callback(...values), ms),
    setInterval: (callback: Callback, ms = 0, ...values: unknown[]) =>
      this.#add(() => callback(...values), ms, ms),
    setImmediate: (callback: Callback, ...values: unknown[]) => this.#add(() => callback(...values), 0),
    clearTimeout: (timer: Timer) => void this.#pending.delete(timer),
    clearInterval: (timer: Timer) => void this.#pending.delete(timer),
    clearImmediate: (timer: Timer) => void this.#pending.delete(timer),
    queueMicrotask: (callback: Callback) => void Promise.resolve().then(() => callback()),
  };

  /** Returns false if no timer is set. */
  fireNext(): boolean {
    if (this.#pending.size === 0) return false;
    const next = this.#pending.values().reduce((first, timer) => (timer.dueAt < first.dueAt ? timer : first));
    this.#now = next.dueAt;
    if (next.everyMs === undefined) this.#pending.delete(next);
    else next.dueAt += Math.max(1, next.everyMs);
    next.run();
    return true;
  }

  #add(run: () => void, ms: number, everyMs?: number): Timer {
    const timer = {
      dueAt: this.#now + (Number(ms) || 0),
      everyMs,
      run,
      ref: () => timer,
      unref: () => timer,
    };
    this.#pending.add(timer);
    return timer;
  }
}

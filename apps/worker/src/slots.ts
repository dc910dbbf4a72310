/** Shares a worker's slots among its lanes. Of the tasks that wait for one, the lowest priority goes first. */
export class Slots {
  #free: number;
  readonly #waiting: { priority: number; start(): void }[] = [];

  constructor(count: number) {
    this.#free = count;
  }

  get hasSpare(): boolean {
    return this.#free > 0;
  }

  async use<Result>(priority: number, work: () => Promise<Result>): Promise<Result> {
    if (this.#free > 0) this.#free--;
    else await new Promise<void>((start) => this.#waiting.push({ priority, start }));
    try {
      return await work();
    } finally {
      const next = this.#waiting.sort((a, b) => a.priority - b.priority).shift();
      if (next) next.start();
      else this.#free++;
    }
  }
}

/** Shares a worker's slots among its lanes. Of the tasks that wait for one, the lowest priority goes first. */
export class Slots {
  #free: number;
  readonly #waiting: { priority: number; start(): void }[] = [];

  constructor(count: number) {
    this.#free = count;
  }

  async use(priority: number, work: () => Promise<void>): Promise<void> {
    if (this.#free > 0) this.#free--;
    else await new Promise<void>((start) => this.#waiting.push({ priority, start }));
    try {
      await work();
    } finally {
      const next = this.#waiting.sort((a, b) => a.priority - b.priority).shift();
      if (next) next.start();
      else this.#free++;
    }
  }
}

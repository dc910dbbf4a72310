// One game of a native bot that is started for each move. Its jail, and so its folder, lasts for the game.
import { asSandboxError } from "../../errors.ts";
import type { Starter } from "../../jail/starter.ts";
import type { Turn, TurnResult } from "../../types.ts";
import { type Launched, outOfMemory } from "../runner.ts";
import { processMeter } from "./meter.ts";
import { ProgramRunner, type Terms } from "./runner.ts";

export class MovesRunner implements Launched {
  isSpent = false;
  readonly #starter: Starter;
  readonly #terms: Terms;
  #move: ProgramRunner | undefined;

  constructor(starter: Starter, terms: Terms) {
    this.#starter = starter;
    this.#terms = terms;
  }

  async turn(
    { args = [], ...turn }: Turn & { args?: string[] },
    seed: string | undefined,
  ): Promise<TurnResult> {
    this.isSpent = true;
    const child = await this.#starter.start(args).catch(asSandboxError);
    const meter = await processMeter((await child.pid) as number).catch(asSandboxError);
    this.#move = new ProgramRunner({ ...this.#terms, child, meter, isOneMove: true });
    // A quick move is over before the watchdog looks, and the files that it leaves take memory.
    const { memoryMb, headroomMb } = this.#terms;
    if (((await meter.read())?.rssMb ?? 0) > memoryMb + headroomMb)
      return { fault: outOfMemory(memoryMb), cpuMs: 0 };
    return this.#move.turn(turn, seed);
  }

  async stop(): Promise<void> {
    await Promise.all([this.#move?.stop(), this.#starter.kill()]);
  }
}

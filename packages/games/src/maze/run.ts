import { makeRandom } from "../random.ts";
import { BadArgument, CALLS, type Effect, QUERY_TICKS, type Rules } from "./calls.ts";
import { type Farm, startingFarm } from "./farm.ts";
import type { CallName } from "./names.ts";
import type { Options } from "./options.ts";

/** One run of the drone: the farm and its clock. */
export class Run {
  farm: Farm;
  ticks = 0;
  lastPaymentTick = 0;
  readonly #rules: Rules;

  /** `seed` is two unrelated seeds with a hyphen between them. */
  constructor(seed: string, options: Options) {
    const [mazes = "", bot = ""] = seed.split("-");
    this.#rules = { options, chance: { mazes: makeRandom(mazes), bot: makeRandom(bot) } };
    this.farm = startingFarm(options);
  }

  get score(): number {
    return Math.min(this.farm.gold, this.#rules.options.goal);
  }

  /** Null for a call that would pass the tick limit. */
  call(name: CallName, args: readonly unknown[]): (Effect & { refusal?: string }) | null {
    const effect = this.#effectOf(name, args);
    if (this.ticks + effect.ticks > this.#rules.options.ticks) return null;
    this.ticks += effect.ticks;
    if ((effect.changes?.gold ?? 0) > this.farm.gold) this.lastPaymentTick = this.ticks;
    if (effect.changes) this.farm = { ...this.farm, ...effect.changes };
    return effect;
  }

  #effectOf(name: CallName, args: readonly unknown[]): Effect & { refusal?: string } {
    try {
      return CALLS[name](this.farm, args, this.#rules);
    } catch (error) {
      if (!(error instanceof BadArgument)) throw error;
      return { ticks: QUERY_TICKS, value: null, refusal: `${name}() ${error.message}` };
    }
  }
}

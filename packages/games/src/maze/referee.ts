import { faultOf, IllegalMove, SeatFault } from "../errors.ts";
import type { Random } from "../random.ts";
import type { Json, Outcome, Seat, Table } from "../types.ts";
import { type CallName, PARAMS, type Reply, type Request } from "./names.ts";
import type { Options } from "./options.ts";
import { Run } from "./run.ts";
import { ENDINGS, type Reason, type Summary, type TracedCall } from "./trace.ts";

/** After this many calls, a trace keeps only those that change the farm. */
const FULL_TRACE_CALLS = 50_000;

export async function referee({ seats, options, random, replay }: Table<Options, null>): Promise<Outcome> {
  const seed = `${drawSeed(random)}-${drawSeed(random)}`;
  const run = new Run(seed, options);
  replay.setup = { seed, options } satisfies Summary;

  const serve = (request: unknown): Json | undefined => {
    const { name, args } = parseRequest(request);
    const effect = run.call(name, args);
    if (!effect) return undefined;
    const { value, refusal, changes } = effect;
    if (changes || replay.moves.length < FULL_TRACE_CALLS) {
      replay.moves.push([name, refusal ? [] : (args as Json[]), value, run.ticks] satisfies TracedCall);
    }
    if (run.score === options.goal) return undefined;
    return (refusal ? [run.ticks, null, refusal] : [run.ticks, value]) satisfies Reply;
  };
  const [seat] = seats as [Seat<null>];
  const ending = await seat.run(null, serve, { cpuMs: 1000 * options.cpuSeconds }).catch(faultOf);

  let reason: Reason = run.score === options.goal ? "goal" : "ticks";
  if (ending !== "stopped") reason = ending instanceof SeatFault ? "error" : ending;
  const { farm, ticks, lastPaymentTick } = run;
  replay.setup = {
    seed,
    options,
    result: { gold: farm.gold, ticks, lastPaymentTick, reason },
  } satisfies Summary;
  return { scores: [run.score], tiebreaks: [lastPaymentTick], reason: ENDINGS[reason] };
}

function drawSeed(random: Random): string {
  return Array.from({ length: 4 }, () => random.int(0, 2 ** 32 - 1).toString(16)).join("");
}

function parseRequest(request: unknown): { name: CallName; args: unknown[] } {
  const name: unknown = Array.isArray(request) && request[0];
  if (typeof name !== "string" || !Object.hasOwn(PARAMS, name))
    throw new IllegalMove("The maze has no such call.");
  return { name: name as CallName, args: (request as Request).slice(1, 1 + PARAMS[name as CallName].length) };
}

// A person in a seat. They type what a function bot would return, or in a game of calls one call after another.
import { freezeModule, type Game, type Json, type Replay } from "@hilltop/games";
import type { Turn } from "@hilltop/sandbox";
import type { CallKit, Link } from "@hilltop/sandbox/runtimes/isolate/calls/kit";
import { isPlayedByCalls } from "./build.ts";
import { readJson } from "./dialect.ts";
import type { Clock, Player, Question } from "./player.ts";
import { runTyped } from "./typed-call.ts";

const ENDLESS_MS = 2 ** 31 - 1;
export const NO_CLOCK: Clock = {
  limits: { firstMoveCpuMs: ENDLESS_MS, moveCpuMs: ENDLESS_MS },
  rechecksTimeouts: false,
};

/** Thrown through a kit when the referee has ended the turn. */
const TURN_OVER = Symbol("The turn is over.");

/** `ask` resolves to what the person has typed. In a game of calls, nothing ends the turn. */
export function personAt(game: Game, ask: (question: Question) => Promise<string>): Player {
  const makesCalls = isPlayedByCalls(game);
  let shown: Replay = { setup: null, moves: [] };
  let refusal: string | null = null;
  const askFor = async (view: unknown, reply?: unknown): Promise<string> => {
    const typed = await ask({ ...shown, refusal, view, reply, makesCalls });
    refusal = null;
    return typed.trim();
  };

  const answerTo = async (view: Json): Promise<string> => {
    const typed = await askFor(view);
    // A bare word is taken as a text, so that nobody has to type quotes.
    const json = typeof readJson(typed) === "symbol" ? JSON.stringify(typed) : typed;
    refusal = game.checkTyped?.(readJson(json), view) ?? null;
    return refusal ? answerTo(view) : json;
  };

  let kit: CallKit<unknown> | undefined;
  let send: (answer: string) => Turn | undefined;
  const link: Link = {
    ask(request) {
      const next = send(`?${JSON.stringify(request)}`);
      if (!next) throw TURN_OVER;
      return JSON.parse(next.input.slice(1));
    },
    log() {},
    statements: () => 0,
  };
  const makeCalls = async (view: unknown): Promise<void> => {
    kit ??= (await import((await freezeModule(new URL("kit/calls.ts", game.folder))).href)).makeKit(
      link,
    ) as CallKit<unknown>;
    kit.beginTurn?.(structuredClone(view));
    for (let typed = await askFor(view), reply: unknown; typed !== ""; typed = await askFor(view, reply)) {
      try {
        reply = runTyped(typed, kit);
      } catch (error) {
        if (error === TURN_OVER) return;
        [reply, refusal] = [
          undefined,
          error instanceof SyntaxError
            ? `That is no call. ${game.moveHint ?? ""}`.trim()
            : (error as Error).message,
        ];
      }
    }
    send("returned");
  };

  return {
    style: makesCalls ? "calls" : "function",
    clock: NO_CLOCK,
    askPerson: ask,
    async newGame(_seed, { replay } = {}) {
      shown = replay ?? shown;
    },
    mayRetry(reason) {
      refusal = reason;
      return true;
    },
    async turn({ input, isLast }, follow) {
      let result = { answer: "null", cpuMs: 0 };
      send = (answer) => {
        result = { answer, cpuMs: 0 };
        return follow?.(result);
      };
      if (!isLast && makesCalls) await makeCalls(JSON.parse(input));
      else if (!isLast) result.answer = await answerTo(JSON.parse(input));
      return result;
    },
  };
}

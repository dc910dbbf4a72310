// Runs in the isolate before the bot. A bot that tampers with it can only spoil its own answers.
import { ANSWER_CHARS, STACK_CHARS } from "../../../limits.ts";
import { installClock } from "./clock.ts";
import { installConsole } from "./console.ts";
import type { Host } from "./host.ts";
import { seededRandom } from "./random.ts";
import { render } from "./render.ts";

type TakeTurn = (view: unknown) => unknown;
type Exports = { takeTurn?: unknown; default?: unknown } | null | undefined;
type BotCode = (hooks: {
  exported(exports: Exports): void;
  declared(found: TakeTurn): void;
}) => Promise<void>;

/** These hold memory that the isolate doesn't count, block, or depend on the machine or on the collector. */
const REMOVED = [
  "WebAssembly",
  "SharedArrayBuffer",
  "Atomics",
  "Intl",
  "Temporal",
  "WeakRef",
  "FinalizationRegistry",
];

const { parse } = JSON;

/** Prepares the isolate, and returns the function that plays a turn. */
export function start(host: Host, seedHex: string, kit: { wrapView?(view: unknown): unknown }) {
  for (const name of REMOVED) Reflect.deleteProperty(globalThis, name);
  Math.random = seededRandom(seedHex);
  installClock(host);
  installConsole(host);

  let takeTurn: TakeTurn | undefined;
  let hasLoaded = false;
  let loadBot: BotCode | undefined;
  Reflect.set(globalThis, "__hilltopLoad", (code: BotCode) => {
    Reflect.deleteProperty(globalThis, "__hilltopLoad");
    loadBot = code;
  });

  const play = async (input: string): Promise<void> => {
    try {
      if (!hasLoaded) {
        await loadBot?.({
          declared: (found) => (takeTurn = found),
          exported: (exports) => (takeTurn = findTakeTurn(exports) ?? takeTurn),
        });
        hasLoaded = true;
      }
      if (!takeTurn)
        return host.fail("There is no function named takeTurn. Export one from the entry file.", "");
      const view = parse(input);
      host.answer(render(await takeTurn(kit.wrapView ? kit.wrapView(view) : view), ANSWER_CHARS));
    } catch (thrown) {
      if (thrown instanceof Error)
        host.fail(`${thrown}`.slice(0, STACK_CHARS), `${thrown.stack}`.slice(-STACK_CHARS));
      else host.fail(`Threw ${render(thrown, STACK_CHARS)}`, "");
    }
  };
  return (input: string): void => void play(input);
}

function findTakeTurn(exports: Exports): TakeTurn | undefined {
  // `module.exports` arrives as the default export. It goes first, so that a method gets its own `this`.
  const main = exports?.default as Exports;
  for (const owner of [main, exports]) {
    if (typeof owner?.takeTurn === "function") return owner.takeTurn.bind(owner);
  }
  return typeof main === "function" ? (main as TakeTurn) : undefined;
}

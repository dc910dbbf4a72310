import { ANSWER_CHARS } from "../../../limits.ts";
import type { Host } from "../../shared/guest.ts";
import { prepare, report } from "./prepare.ts";
import { render } from "./render.ts";

type TakeTurn = (view: unknown) => unknown;
type Exports = { takeTurn?: unknown; default?: unknown } | null | undefined;

const { parse } = JSON;

/** Prepares the isolate for a function bot, and returns the function that plays a turn. */
export function start(host: Host, seedHex: string, kit: { wrapView?(view: unknown): unknown }) {
  const runTopLevel = prepare(host, seedHex);
  let takeTurn: TakeTurn | undefined;

  const play = async (input: string): Promise<void> => {
    try {
      if (!takeTurn) {
        await runTopLevel({
          declared: (found) => (takeTurn = found as TakeTurn),
          exported: (exports) => (takeTurn = findTakeTurn(exports as Exports) ?? takeTurn),
          builtIn: () => undefined,
        });
      }
      if (!takeTurn)
        return host.fail("There is no function named takeTurn. Export one from the entry file.", "");
      const view = parse(input);
      host.answer(render(await takeTurn(kit.wrapView ? kit.wrapView(view) : view), ANSWER_CHARS));
    } catch (thrown) {
      report(host, thrown);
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

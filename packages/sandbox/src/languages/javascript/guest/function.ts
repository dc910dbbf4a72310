import { ANSWER_CHARS } from "../../../limits.ts";
import type { Host } from "../../../runtimes/isolate/guest.ts";
import { prepare, report } from "./prepare.ts";
import { render } from "./render.ts";
import { hooksFor, type TakeTurn } from "./take-turn.ts";

const { parse } = JSON;

/** Prepares the isolate for a function bot, and returns the function that plays a turn. */
export function start(host: Host, kit: { wrapView?(view: unknown): unknown }) {
  const runTopLevel = prepare(host);
  let takeTurn: TakeTurn | undefined;

  const play = async (input: string): Promise<void> => {
    try {
      if (!takeTurn) await runTopLevel(hooksFor((found) => (takeTurn = found)));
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

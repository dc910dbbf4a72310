import { ANSWER_CHARS } from "../../../limits.ts";
import type { Host } from "../../../runtimes/isolate/guest.ts";
import { prepare, report } from "./prepare.ts";
import { render } from "./render.ts";
import { hooksFor, type TakeTurn } from "./take-turn.ts";

const { parse } = JSON;

interface Kit {
  wrapView?(view: unknown): unknown;
  wrapBot?(entry: unknown, declared: object): TakeTurn;
  /** Set if the bot may play turn after turn without returning to the runner, where promise jobs are finished. */
  staysInIsolate?: boolean;
}

const isThenable = (value: unknown): boolean => typeof (value as PromiseLike<unknown>)?.then === "function";

/** Prepares the isolate for a function bot, and returns the function that plays a turn. */
export function start(host: Host, kit: Kit) {
  const runTopLevel = prepare(host);
  let takeTurn: TakeTurn | undefined;

  /** A `takeTurn` that takes just a view plays as it is, even where the kit adapts other entries. */
  const load = async (): Promise<TakeTurn | undefined> => {
    let found: TakeTurn | undefined;
    let offered: Parameters<Required<Kit>["wrapBot"]> | undefined;
    const hooks = hooksFor((each) => (found = each), !kit.wrapBot);
    await runTopLevel({
      ...hooks,
      offered: (...given) => (offered = given),
      exported(exports: { default?: unknown }) {
        hooks.exported(exports);
        offered ??= [exports.default ?? exports, exports];
      },
    });
    if (found && found.length > 1 && kit.wrapBot) return kit.wrapBot(found, offered?.[1] ?? {});
    return found ?? (offered && kit.wrapBot?.(...offered));
  };

  const viewOf = (input: string): unknown => (kit.wrapView ? kit.wrapView(parse(input)) : parse(input));

  const play = async (input: string): Promise<void> => {
    try {
      if (!takeTurn) takeTurn = await load();
      if (!takeTurn)
        return host.fail("There is no function named takeTurn. Export one from the entry file.", "");
      let move = takeTurn(viewOf(input));
      while (kit.staysInIsolate && !isThenable(move))
        move = takeTurn(viewOf(host.exchange(render(move, ANSWER_CHARS))));
      host.answer(render(await move, ANSWER_CHARS));
    } catch (thrown) {
      report(host, thrown);
    }
  };
  return (input: string): void => void play(input);
}

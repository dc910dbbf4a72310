// The instances of a batch share an isolate, and so its compiled code and its memory limit. Each has a context of its own.
import type IsolatedVm from "isolated-vm";
import { Batches } from "../../../runtimes/isolate/batches.ts";
import { exportsOf, type GuestSetup, type Host, newIsolate } from "../../../runtimes/isolate/guest.ts";
import type { Session } from "../../../runtimes/isolate/session.ts";
import { BOT_ORIGIN } from "./stack.ts";

/** `kit` and `bot` are sources, as for a `Guest`. */
export function playBatches(setup: GuestSetup, kit: string, bot: string, session: Session): void {
  const isolate = newIsolate(setup);
  const batches = new Batches(session);
  const { seed, cpuMs, log, answer } = batches;
  const fail: Host["fail"] = (message, stack) => batches.fail(setup.faultOf(message, stack));
  const host: Partial<Host> = { seed, cpuMs, log, answer, fail };
  const start = `(${Object.keys(host)}) => ${exportsOf(setup.script)}.start({ ${Object.keys(host)} }, ${kit})`;
  const starter = isolate.compileScriptSync(start);
  const instances = new Map<number, { context: IsolatedVm.Context; entry: IsolatedVm.Reference }>();
  let script: IsolatedVm.Script | undefined;

  const open = (number: number): void => {
    instances.get(number)?.entry.release();
    instances.get(number)?.context.release();
    const context = isolate.createContextSync();
    const entry = starter
      .runSync(context, { reference: true })
      .applySync(undefined, Object.values(host), { result: { reference: true } });
    script ??= isolate.compileScriptSync(bot, BOT_ORIGIN);
    script.runSync(context);
    instances.set(number, { context, entry });
  };

  try {
    batches.serve({
      open,
      play: (number, input) => instances.get(number)?.entry.applySync(undefined, [input]),
    });
  } catch (error) {
    // isolated-vm throws at the memory limit, and for a rejection that the bot left unhandled.
    session.fail(isolate.isDisposed ? { kind: "memory", message: "" } : setup.faultOf(String(error), ""));
  }
  if (!isolate.isDisposed) isolate.dispose();
}

// The process that plays one JavaScript or TypeScript bot.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { exportsOf, Guest, type GuestSetup } from "../../../runtimes/isolate/guest.ts";
import { type Play, serve } from "../../../runtimes/isolate/session.ts";
import { parseArtefact } from "../artefact.ts";
import { playBatches } from "./batches.ts";
import { BOT_ORIGIN, faultOf } from "./stack.ts";

const [addon = "", functionGuest = "", program = "", calls = ""] = process.argv.slice(2);
const GUESTS = { function: functionGuest, program, calls };
/**
 * A bot whose code doesn't match this plays all its turns in one call into the isolate, since such a call costs more than a
 * quick move. Any other needs a call for each turn, because pending promise jobs run only as a call returns.
 */
const MAY_MAKE_PROMISES = /[Aa]sync|\b(await|Promise|import|eval|Function)\b/;

serve((bytes, memoryMb) => {
  const { style, code, map, kit, mayCatch, files } = parseArtefact(bytes);
  const setup: GuestSetup = {
    ivm: createRequire(addon)(addon).ivm,
    script: readFileSync(GUESTS[style], "utf8"),
    memoryMb,
    faultOf: (message, stack) => faultOf(message, stack, map),
  };
  const script = `__hilltopLoad(${style === "calls" ? "" : "async "}function (__hilltop) {\n${code}\n});`;
  const kitSource = exportsOf(kit ?? "");
  const traits = { mayCatch, staysInIsolate: !MAY_MAKE_PROMISES.test(`${code} ${kit}`) };
  const extra =
    style === "program" ? JSON.stringify(files) : `{ ...${kitSource}, ...${JSON.stringify(traits)} }`;

  const play: Play = (session) => {
    if (session.turn.isBatch) return playBatches(setup, kitSource, script, session);
    const guest = new Guest(setup, session, extra);
    guest.run(() => guest.context.evalSync(script, BOT_ORIGIN));
    while (!session.isOver) {
      if (style !== "function") guest.call(session.turn.input);
      // A function bot has no timers, so what is pending after the call stays so.
      else session.answer(guest.call(session.turn.input) ?? "a promise that never settles");
    }
    guest.dispose();
  };
  play.takesBatches = style === "function";
  return play;
});

// The process that plays one JavaScript or TypeScript bot.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { exportsOf, Guest, type GuestSetup } from "../../shared/guest.ts";
import { serve } from "../../shared/session.ts";
import { parseArtefact } from "../artefact.ts";
import { BOT_SCRIPT, faultOf } from "./stack.ts";

const [addon = "", functionGuest = "", program = "", calls = ""] = process.argv.slice(2);
const GUESTS = { function: functionGuest, program, calls };

serve((bytes, memoryMb) => {
  const { style, code, map, kit, mayCatch, files } = parseArtefact(bytes);
  const setup: GuestSetup = {
    ivm: createRequire(addon)(addon).ivm,
    script: readFileSync(GUESTS[style], "utf8"),
    memoryMb,
    faultOf: (message, stack) => faultOf(message, stack, map),
  };
  // The bot's code starts on line 1, as its source map expects.
  const script = `__hilltopLoad(${style === "calls" ? "" : "async "}function (__hilltop) {\n${code}\n});`;
  const extra =
    style === "program" ? JSON.stringify(files) : `{ ...${exportsOf(kit ?? "")}, mayCatch: ${mayCatch} }`;

  return (session) => {
    const guest = new Guest(setup, session, extra);
    guest.run(() => guest.context.evalSync(script, { filename: BOT_SCRIPT, lineOffset: -1 }));
    while (!session.isOver) {
      if (style !== "function") guest.call(session.turn.input);
      // A function bot has no timers, so what is pending after the call stays so.
      else session.answer(guest.call(session.turn.input) ?? "a promise that never settles");
    }
    guest.dispose();
  };
});

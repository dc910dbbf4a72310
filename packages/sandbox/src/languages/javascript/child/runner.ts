// The process that plays one JavaScript or TypeScript bot.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { exportsOf, Guest, type GuestSetup } from "../../shared/guest.ts";
import { serve } from "../../shared/session.ts";
import { parseArtefact } from "../artefact.ts";
import { BOT_SCRIPT, faultOf } from "./stack.ts";

const [addon = "", functionGuest = "", programGuest = ""] = process.argv.slice(2);

serve((bytes, memoryMb) => {
  const { style, code, map, kit, files } = parseArtefact(bytes);
  const setup: GuestSetup = {
    ivm: createRequire(addon)(addon).ivm,
    script: readFileSync(style === "function" ? functionGuest : programGuest, "utf8"),
    memoryMb,
    faultOf: (message, stack) => faultOf(message, stack, map),
  };
  // The bot's code starts on line 1, as its source map expects.
  const script = `__hilltopLoad(async function (__hilltop) {\n${code}\n});`;
  const extra = style === "function" ? exportsOf(kit ?? "") : JSON.stringify(files);

  return (session) => {
    const guest = new Guest(setup, session, extra);
    guest.run(() => guest.context.evalSync(script, { filename: BOT_SCRIPT, lineOffset: -1 }));
    while (!session.isOver) {
      if (style === "program") guest.call();
      // A function bot has no timers, so what is pending after the call stays so.
      else session.answer(guest.call(session.turn.input) ?? "a promise that never settles");
    }
    guest.dispose();
  };
});

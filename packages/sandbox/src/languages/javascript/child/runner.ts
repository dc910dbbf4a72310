// The process that plays one JavaScript or TypeScript bot. It never returns to its event loop.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { ParentMessage, RunnerMessage } from "../../../messages.ts";
import { receive, send } from "../../../process/pipe.ts";
import { parseArtefact } from "../artefact.ts";
import { IsolatedBot, type Setup } from "./isolated-bot.ts";

const [addon = "", guestScript = ""] = process.argv.slice(2);

const load = receive<ParentMessage>();
if (load?.type === "load") {
  const setup: Setup = {
    ivm: createRequire(addon)(addon).ivm,
    guest: readFileSync(guestScript, "utf8"),
    artefact: parseArtefact(Buffer.from(load.artefact, "base64")),
    memoryMb: load.memoryMb,
  };
  send<RunnerMessage>({ type: "ready" });

  let bot: IsolatedBot | undefined;
  for (let turn = receive<ParentMessage>(); turn?.type === "turn"; turn = receive<ParentMessage>()) {
    if (turn.seed !== undefined) {
      bot?.dispose();
      bot = new IsolatedBot(setup, turn.seed, (text) => send<RunnerMessage>({ type: "log", text }));
    }
    if (!bot) throw new Error("A turn came before any game.");
    send<RunnerMessage>(bot.turn(turn.input));
  }
}
// Nobody is listening, and a normal exit would wait for the isolate.
process.kill(process.pid, "SIGKILL");
process.exit();

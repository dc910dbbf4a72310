import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename } from "node:path";
import type IsolatedVm from "isolated-vm";

/** For the interpreter's code, its image and the files. The isolate doesn't count WebAssembly's memory. */
const ISOLATE_MB = 256;

const [addon = "", guestScript = "", ...assetPaths] = process.argv.slice(2);

export const ivm: typeof IsolatedVm = createRequire(addon)(addon).ivm;

/**
 * Calls an async export of the guest with the assets and copies of `args`, in a new isolate. The result
 * stays there. It is all on this thread, whose stack and CPU time are the bot's.
 */
export function callGuest(name: string, args: unknown[], moreMb = 0): IsolatedVm.Reference {
  const context = new ivm.Isolate({ memoryLimit: ISOLATE_MB + moreMb }).createContextSync();
  const assets = context.evalSync("({})", { reference: true });
  for (const path of assetPaths) assets.setSync(basename(path), movable(path));
  // Promise jobs run before a call returns, and the guest waits for nothing else.
  const outcome = context.evalClosureSync(
    `const module = { exports: {} };
    ((module, exports) => {\n${readFileSync(guestScript, "utf8")}\n})(module, module.exports);
    const outcome = { error: "It never finished." };
    module.exports.${name}($0, ...$1).then(
      (value) => Object.assign(outcome, { value, error: undefined }),
      (error) => (outcome.error = error?.stack ?? JSON.stringify(error)),
    );
    return outcome;`,
    [assets.derefInto(), new ivm.ExternalCopy(args).copyInto({ release: true })],
    { result: { reference: true } },
  );
  const error = outcome.getSync("error");
  if (error !== undefined) throw new Error(`The interpreter didn't start. ${error}`);
  return outcome.getSync("value", { reference: true });
}

/** A file's bytes, which move into the isolate and leave no copy here. */
function movable(path: string): IsolatedVm.Copy<Uint8Array> {
  const file = readFileSync(path);
  // A small file lies in a buffer that Node shares.
  const bytes = file.length === file.buffer.byteLength ? new Uint8Array(file.buffer) : new Uint8Array(file);
  return new ivm.ExternalCopy(bytes, { transferOut: true }).copyInto({ release: true, transferIn: true });
}

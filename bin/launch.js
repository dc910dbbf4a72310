// Plain JavaScript without dependencies: this runs on Node 20, before anything is installed.
import { spawn } from "node:child_process";
import module from "node:module";
import { constants } from "node:os";
import { join, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { installIfNeeded } from "./install.js";
import { isNodeSupported, spareNode } from "./spare-node.js";

const root = fileURLToPath(new URL("..", import.meta.url));

/** Through the environment, since that alone reaches threads that are given flags of their own. */
const HOOKS = `--disable-warning=ExperimentalWarning --import=${new URL("hooks.js", import.meta.url)}`;

/**
 * Runs a script on this Node if it is supported, and otherwise on the spare one.
 * @param {string} script relative to the project's root
 * @param {string[]} args
 */
export async function launch(script, args) {
  installIfNeeded(root);
  const path = join(root, script);
  // Keeps stripped types and compiled code between runs. Node 20 has no such cache, but its child has.
  module.enableCompileCache?.();
  const { NODE_OPTIONS = "" } = process.env;
  const lacksHooks = root.split(sep).includes("node_modules") && !NODE_OPTIONS.includes(HOOKS);
  if (isNodeSupported && !lacksHooks) {
    process.argv = [process.execPath, path, ...args];
    await import(pathToFileURL(path).href);
    return;
  }
  const child = spawn(isNodeSupported ? process.execPath : spareNodeOrExit(), process.argv.slice(1), {
    stdio: "inherit",
    env: {
      ...process.env,
      HILLTOP_LAUNCHER_PID: String(process.pid),
      ...(lacksHooks && { NODE_OPTIONS: `${NODE_OPTIONS} ${HOOKS}` }),
    },
  });
  for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
    process.on(signal, () => child.kill(signal));
  }
  // The child follows us, and we follow npm, which can't pass on a `kill -9`.
  const parent = process.ppid;
  if (process.env.npm_lifecycle_event) setInterval(() => process.ppid === parent || process.exit(1), 200);
  child.on("exit", (code, signal) => process.exit(code ?? 128 + (signal ? constants.signals[signal] : 0)));
}

function spareNodeOrExit() {
  try {
    return spareNode();
  } catch (error) {
    console.error(/** @type {Error} */ (error).message);
    process.exit(1);
  }
}

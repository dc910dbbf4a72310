// Plain JavaScript without dependencies: this runs on Node 20, before anything is installed.
import { spawn } from "node:child_process";
import module, { createRequire } from "node:module";
import { constants } from "node:os";
import { dirname, join, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { installIfNeeded } from "./install.js";

const root = fileURLToPath(new URL("..", import.meta.url));

/** The majors that isolated-vm ships binaries for. */
const SUPPORTED_MAJORS = [24, 26];

/** Through the environment, since that alone reaches threads that are given flags of their own. */
const HOOKS = `--disable-warning=ExperimentalWarning --import=${new URL("hooks.js", import.meta.url)}`;

/**
 * Runs a script on this Node if it is supported, and otherwise on the pinned one.
 * @param {string} script relative to the project's root
 * @param {string[]} args
 */
export async function launch(script, args) {
  installIfNeeded(root);
  const path = join(root, script);
  // Keeps stripped types and compiled code between runs. Node 20 has no such cache, but its child has.
  module.enableCompileCache?.();
  const isSupported = SUPPORTED_MAJORS.includes(Number.parseInt(process.versions.node, 10));
  const { NODE_OPTIONS = "" } = process.env;
  const lacksHooks = root.split(sep).includes("node_modules") && !NODE_OPTIONS.includes(HOOKS);
  if (isSupported && !lacksHooks) {
    process.argv = [process.execPath, path, ...args];
    await import(pathToFileURL(path).href);
    return;
  }
  const child = spawn(isSupported ? process.execPath : pinnedNode(), process.argv.slice(1), {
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

function pinnedNode() {
  const name = `node-${process.platform === "darwin" ? "bin-" : ""}${process.platform}-${process.arch}`;
  try {
    return join(dirname(createRequire(import.meta.url).resolve(`${name}/package.json`)), "bin", "node");
  } catch {
    console.error(
      `Hilltop needs Node ${SUPPORTED_MAJORS.join(" or ")}. This is ${process.version}, and the optional ` +
        `package ${name} is not installed. Install Node 24 and run this again.`,
    );
    process.exit(1);
  }
}

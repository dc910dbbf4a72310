import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";
import { missingServers } from "../../tools/servers.ts";
import { ADMIN_TOKEN } from "./client.ts";
import { OPTIONAL_LANGUAGES } from "./server.ts";

const LAUNCHER = fileURLToPath(new URL("../../bin/hilltop.js", import.meta.url));

/** Whether a test that needs these programs can run. Under `TEST_NO_SKIPS=1` it must. */
export function hasServers(...programs) {
  const missing = missingServers(programs);
  if (missing && process.env.TEST_NO_SKIPS) throw new Error(missing);
  if (missing) console.warn(`Skipping some tests. ${missing}`);
  return !missing;
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "hilltop-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs the command line in a process of its own, which ends with the test at the latest. */
export function hilltop(args, env = {}, cwd?) {
  const { PATH, HOME } = process.env;
  const base = {
    PATH,
    HOME,
    PORT: "0",
    HILLTOP_ADMIN_TOKEN: ADMIN_TOKEN,
    HILLTOP_DEMO: "0",
    HILLTOP_WITHOUT: OPTIONAL_LANGUAGES.join(),
  };
  const child = spawn(process.execPath, [LAUNCHER, ...args], { cwd, env: { ...base, ...env } });
  const printed = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].on("data", (text) => (printed[name] += text));
  const ended = once(child, "close").then(([code]) => ({ code, ...printed }));
  const kill = (signal) => {
    child.kill(signal);
    return ended;
  };
  onTestFinished(() => kill("SIGKILL"));
  const prints = async (pattern) => {
    await expect.poll(() => printed.stdout + printed.stderr).toMatch(pattern);
    return pattern.exec(printed.stdout + printed.stderr)[1];
  };
  const type = (text) => child.stdin.end(text);
  return { pid: child.pid, type, ended, kill, prints, address: () => prints(/(http:\/\/127\.0\.0\.1:\d+)/) };
}

/** A folder with these sources, and a way to type commands in it. */
export function desk(sources = {}) {
  const folder = scratchFolder();
  for (const [path, { source }] of Object.entries(sources)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), source);
  }
  const run = (line, env = {}) =>
    hilltop(line.split(" "), { XDG_CONFIG_HOME: join(folder, ".config"), ...env }, folder).ended;
  const json = async (line, env = {}) => {
    const { code, stdout, stderr } = await run(`${line} --json`, env);
    expect(stderr).toBe("");
    return { code, ...JSON.parse(stdout) };
  };
  return { folder, run, json };
}

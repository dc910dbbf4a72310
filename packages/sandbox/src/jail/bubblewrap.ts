import { randomInt } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Duplex } from "node:stream";
import { text } from "node:stream/consumers";
import { JAIL_OPEN_FILES, JAIL_SCRATCH_BYTES, JAIL_SIGNALS, JAIL_TASKS, STACK_KB } from "../limits.ts";
import { findProgram, librariesOf, linkTargets } from "./binaries.ts";
import { Child, type Spawned } from "./child.ts";
import { type Command, environmentOf } from "./command.ts";
import { guard } from "./guard.ts";
import { quickSpawn } from "./quick-spawn.ts";
import { scratchOf } from "./scratch.ts";
import { filters } from "./seccomp.ts";

/**
 * Who a jailed process is. An ordinary user gets a user namespace. That would leave root as root to the
 * kernel, which then caps no processes, so root switches to an id of the jail's own, or else to `nobody`.
 */
export type JailUser = "namespace" | "own-id" | "nobody";

const NOBODY = 65534;
const UNUSED_IDS = [0x7100_0000, 0x7f00_0000] as const;
const [INFO_FD, SECCOMP_FD] = [3, 4];
const PIPES = ["to child", "from child", "from child", "from child", "to child"] as const;

export async function startJailed(command: Command, user: JailUser): Promise<Child> {
  const bwrap = findProgram("bwrap");
  const filter = await filters[command.filter ?? "runner"]();
  const wrappers = user === "namespace" ? [capResources(command)] : [dropRoot(user), capResources(command)];
  const binaries = [...wrappers.map(([path]) => path), command.argv[0], ...(command.binaries ?? [])];
  const libraries = (await Promise.all(binaries.map(librariesOf))).flat();
  const { files = [], scratchBytes = JAIL_SCRATCH_BYTES } = command;
  // A link that is shown by itself appears as its file. Inside a folder that is shown it stays a link, and needs its target.
  const isInFolder = (path: string) => files.some((folder) => path.startsWith(`${folder}/`));
  const targets = [...binaries, ...libraries].filter(isInFolder).flatMap(linkTargets);
  const visible = new Set(
    [...binaries, ...libraries, ...targets, ...files].filter((path) => !isInFolder(path)),
  );
  const scratch = await scratchOf(bwrap, scratchBytes, user !== "namespace");

  const options = [
    ["--cap-drop", "ALL"],
    user === "namespace"
      ? ["--unshare-user", "--uid", `${NOBODY}`, "--gid", `${NOBODY}`]
      : ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"],
    ["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"],
    // As process 1 the command is the one that bubblewrap reports, and its end takes the whole jail along.
    ["--as-pid-1", "--die-with-parent", "--new-session", "--hostname", "jail"],
    ["--info-fd", `${INFO_FD}`, "--seccomp", `${SECCOMP_FD}`],
    [...scratch.options, "--chdir", "/tmp"],
    ["--dir", "/dev", "--dev-bind", "/dev/null", "/dev/null", "--dev-bind", "/dev/urandom", "/dev/urandom"],
    [...foldersAbove(visible)].flatMap((folder) => ["--dir", folder]),
    [...visible].flatMap((path) => ["--ro-bind", path, path]),
    command.hasProc ? ["--proc", "/proc"] : [],
    command.selfPath && !command.hasProc
      ? ["--dir", "/proc", "--dir", "/proc/self", "--symlink", command.selfPath, "/proc/self/exe"]
      : [],
    ["--remount-ro", "/"],
  ];
  // The jail has no loader cache and no /proc, so the loader is told where the libraries are.
  const libraryPath = [...new Set(libraries.map((path) => path.slice(0, path.lastIndexOf("/"))))].join(":");
  const withOwn = [command.env?.LD_LIBRARY_PATH ?? [], libraryPath].flat().join(":");
  const inner = ["--setenv", "LD_LIBRARY_PATH", withOwn, ...wrappers.flat(), ...command.argv];
  const [program = bwrap, ...args] = [...scratch.wrapper, bwrap, ...options.flat(), ...inner];
  const process = await quickSpawn([program, ...args], environmentOf(command), PIPES);
  (process.stdio[SECCOMP_FD] as Duplex).on("error", () => {}).end(filter);
  const child = new Child(process, innerPid(process));
  // After a change of user, bubblewrap may no longer signal the command, so --die-with-parent does nothing.
  // A native bot can shed it too, by going on in another thread.
  return user === "namespace" && command.filter !== "native" ? child : guard(child);
}

/** A stack's limit in bytes. One that is to exceed the usual size is cut to this process's own hard limit, which no child can raise. */
function stackBytes(wantedMb: number | undefined): number {
  if (wantedMb === undefined) return STACK_KB * 1024;
  const [, hardLimit = Infinity] =
    /^Max stack size +\S+ +(\d+)/m.exec(readFileSync("/proc/self/limits", "latin1")) ?? [];
  return Math.max(STACK_KB * 1024, Math.min(wantedMb * 2 ** 20, Number(hardLimit)));
}

function dropRoot(user: JailUser): Command["argv"] {
  const id = user === "nobody" ? NOBODY : randomInt(...UNUSED_IDS);
  return [findProgram("setpriv"), `--reuid=${id}`, `--regid=${id}`, "--clear-groups", "--inh-caps=-all"];
}

function capResources({
  dataMb,
  cpuSeconds,
  stackMb,
  scratchBytes = JAIL_SCRATCH_BYTES,
}: Command): Command["argv"] {
  return [
    findProgram("prlimit"),
    "--core=0",
    `--stack=${stackBytes(stackMb?.usual)}:${stackBytes(stackMb?.most)}`,
    `--nproc=${JAIL_TASKS}`,
    `--nofile=${JAIL_OPEN_FILES}`,
    `--sigpending=${JAIL_SIGNALS}`,
    `--fsize=${scratchBytes}`,
    `--data=${dataMb * 2 ** 20}`,
    // The soft limit comes first, as SIGXCPU, which tells this end from any other.
    ...(cpuSeconds ? [`--cpu=${cpuSeconds}:${cpuSeconds + 1}`] : []),
  ];
}

/** Outermost first. Made afresh in the jail, they are open to its user even where the host's are private. */
export function foldersAbove(paths: Iterable<string>): Set<string> {
  return new Set(
    [...paths].flatMap((path) => [...path.matchAll(/(?<=.)\//g)].map(({ index }) => path.slice(0, index))),
  );
}

async function innerPid(process: Spawned): Promise<number | undefined> {
  try {
    return JSON.parse(await text(process.stdio[INFO_FD] as Duplex))["child-pid"];
  } catch {
    return undefined; // bubblewrap failed to start, and its exit says why.
  }
}

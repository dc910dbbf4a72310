// The jail: how an untrusted program is started, and how it is watched.
//
//   a table ─┬─ bubblewrap ── setpriv ── prlimit ── the command, as process 1 of new namespaces, under a seccomp filter
//            └─ a shell, the guard, which kills every jail when its pipe from the table closes
//
// `start` takes a `Command`, which lists all that the program may see. `bubblewrap.ts` makes a root of those files, read-only,
// with a private /tmp and no network. `seccomp.ts` writes the filter. Five pipes lead in: the three standard streams, one on which
// bubblewrap tells us the command's process id, and one that brings it the filter. We get a `Child`, which speaks lines.
// A program that is started for each move shares one such jail with its later runs, as `starter.ts` tells.
//
// Nothing inside is believed. A `Meter` reads the process's time and memory from the kernel, and the `Watchdog` polls it and
// reports a breach, upon which the owner of the process kills it. Where there is no jail, `unjailed.ts` sets only the kernel's caps.
import { readFile } from "node:fs/promises";
import { SandboxError } from "../errors.ts";
import { STALL_MS } from "../limits.ts";
import type { Availability } from "../types.ts";
import { findAll } from "./binaries.ts";
import { type JailUser, startJailed } from "./bubblewrap.ts";
import { type Child, describeExit } from "./child.ts";
import type { Command } from "./command.ts";
import { startUnjailed } from "./unjailed.ts";

type Jail = { user: JailUser } | { hint: string };

const PROBE: Command = { argv: [process.execPath, "-p", "'jailed'"], dataMb: 2048 };
const REMEDY =
  "Install its tools (apt-get install bubblewrap util-linux libseccomp2), and allow user namespaces. " +
  "In a container, run as a user other than root.";
const APPARMOR_SWITCH = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns";
const APPARMOR_REMEDY =
  "AppArmor keeps ordinary users from making namespaces here. Allow them to bubblewrap alone: " +
  "echo 'abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }' | " +
  "sudo tee /etc/apparmor.d/bwrap && sudo apparmor_parser -r /etc/apparmor.d/bwrap";

let probed: Promise<Jail> | undefined;

export async function jailStatus(): Promise<Availability & { isOff?: boolean }> {
  const jail = await findJail();
  return "user" in jail
    ? { available: true, hint: null }
    : { available: false, hint: jail.hint, isOff: jailMode() === "off" };
}

/** Why no command may start, or null if they may. */
export async function jailRefusal(): Promise<string | null> {
  const { hint } = await jailStatus();
  return hint !== null && jailMode() === "required" ? `HILLTOP_JAIL is "required". ${hint}` : null;
}

/** Starts a command in the jail, or without it where there is none and the host allows that. */
export async function start(command: Command): Promise<Child> {
  const refusal = await jailRefusal();
  if (refusal !== null) throw new SandboxError(refusal);
  const jail = await findJail();
  if (command.needsJail && "hint" in jail) throw new SandboxError(jail.hint);
  return "user" in jail ? startJailed(command, jail.user) : startUnjailed(command);
}

function jailMode(): "auto" | "off" | "required" {
  const mode = process.env.HILLTOP_JAIL || "auto";
  if (mode === "auto" || mode === "off" || mode === "required") return mode;
  throw new SandboxError(`HILLTOP_JAIL must be "auto", "off" or "required", not "${mode}".`);
}

async function findJail(): Promise<Jail> {
  if (jailMode() === "off") return { hint: 'HILLTOP_JAIL is "off".' };
  if (process.platform !== "linux") return { hint: "The jail needs Linux." };
  probed ??= probe();
  return probed;
}

async function probe(): Promise<Jail> {
  const users: JailUser[] = process.getuid?.() === 0 ? ["own-id", "nobody"] : ["namespace"];
  let failure: string | null = null;
  for (const user of users) {
    failure = await tryJail(user).catch((error: Error) => error.message);
    if (failure === null) return { user };
  }
  const isRestricted = (await readFile(APPARMOR_SWITCH, "utf8").catch(() => "")).startsWith("1");
  const remedy = isRestricted && findAll("bwrap").length > 0 ? APPARMOR_REMEDY : REMEDY;
  return { hint: `The jail doesn't work here (${failure}). ${remedy}` };
}

async function tryJail(user: JailUser): Promise<string | null> {
  const child = await startJailed(PROBE, user);
  let output = "";
  child.listen(
    100,
    (line) => (output += line),
    () => child.kill(),
  );
  const timer = setTimeout(() => child.kill(), STALL_MS);
  const exit = await child.exited;
  clearTimeout(timer);
  return output === "jailed" ? null : describeExit(exit);
}

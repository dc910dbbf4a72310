// The seccomp filters that bubblewrap loads, which libseccomp compiles. Our own runners and compilers get one that closes some
// parts of the kernel. A native bot faces the kernel directly, so its filter lists what is open.
import { closeSync, readFileSync } from "node:fs";
import pMemoize from "p-memoize";
import { loadLibc, loadSeccomp, newPipe } from "./libc.ts";
import { ALLOWED, DENIED, FORBIDDEN, IGNORED } from "./system-calls.ts";

/** How bubblewrap reports SIGKILL. No process may exit with this code, and pass its own end off as ours. */
export const KILLED_EXIT_CODE = 137;

const [ALLOW, NO_ERROR, EPERM, ENOSYS, KILL] = [0x7fff0000, 0x50000, 0x50001, 0x50026, 0x80000000];
const [ON_OTHER_ARCHITECTURE, MASKED_EQUAL, WHOLE_INT] = [2, 7, 0xffffffff];
const [CLONE_THREAD, CLONE_VFORK, CLONE_NAMESPACES] = [0x10000, 0x4000, 0x7e020000];
const [MAP_SHARED, MAP_ANONYMOUS, MAP_GROWSDOWN, MAP_HUGETLB] = [0x1, 0x20, 0x100, 0x40000];
const [F_SETSIG, F_SETPIPE_SZ, SIGKILL] = [10, 1031, 9];
const [ANY_LIMIT, CPU_LIMIT] = [0xf, 0];
/** Asking whether a file is a terminal, its size or its unread bytes, and setting non-blocking or close-on-exec. */
const IOCTLS = [0x5401, 0x5413, 0x541b, 0x5421, 0x5450, 0x5451];
/** Naming threads and memory, and what `setpriv` does with capabilities. A bot can't hide from /proc or outlive us. */
const PRCTLS = [7, 8, 15, 16, 23, 27, 39, 47, 0x53564d41];

/** It holds if the argument with this index has `value` in the bits of `mask`. */
type Test = [argument: number, mask: number, value: number];
type Rule = [call: string, verdict: number, test?: Test];

const all = (calls: readonly string[], verdict: number): Rule[] => calls.map((call) => [call, verdict]);

/** libseccomp can't negate a test, so `otherwise` gets a rule for each bit that may differ. */
function either(call: string, test: Test, verdict: number, otherwise: number): Rule[] {
  const [argument, mask, value] = test;
  const bits = Array.from({ length: 32 }, (_, place) => 2 ** place).filter((bit) => mask & bit);
  const others = bits.map((bit): Rule => [call, otherwise, [argument, bit, value & bit ? 0 : bit]]);
  return [[call, verdict, test], ...others];
}

const checkExitCode = (call: string): Rule[] => either(call, [0, 0xff, KILLED_EXIT_CODE], KILL, ALLOW);

/** Any other call is said to be missing, which libraries are written to cope with. */
const allowing = (): Promise<Buffer> =>
  compile(ENOSYS, [
    ...[all(ALLOWED, ALLOW), all(FORBIDDEN, EPERM), all(IGNORED, NO_ERROR)].flat(),
    // The last thread's `exit` ends the process too, with the code that it gives.
    ...["exit", "exit_group"].flatMap(checkExitCode),
    // Only threads. With CLONE_VFORK the maker would wait in a state that looks like a slow disk, and so like our fault.
    ...either("clone", [0, CLONE_NAMESPACES | CLONE_VFORK | CLONE_THREAD, CLONE_THREAD], ALLOW, EPERM),
    ...either("fcntl", [1, WHOLE_INT, F_SETPIPE_SZ], EPERM, ALLOW),
    // Past a limit on CPU time the kernel sends SIGKILL, which must only ever come from outside.
    ...either("setrlimit", [0, ANY_LIMIT, CPU_LIMIT], EPERM, ALLOW),
    ...either("prlimit64", [1, ANY_LIMIT, CPU_LIMIT], EPERM, ALLOW),
    ...IOCTLS.map((request): Rule => ["ioctl", ALLOW, [1, WHOLE_INT, request]]),
    ...PRCTLS.map((option): Rule => ["prctl", ALLOW, [0, WHOLE_INT, option]]),
    // Shared anonymous memory outlives its mapping, so no count of ours would show it. The kernel's cap skips the other two.
    ...[MAP_SHARED, MAP_ANONYMOUS].map(
      (flag): Rule => ["mmap", ALLOW, [3, flag | MAP_GROWSDOWN | MAP_HUGETLB, 0]],
    ),
  ]);

function denying(mayFork: boolean, more: readonly Rule[] = []): Promise<Buffer> {
  const needed = mayFork ? 0 : CLONE_THREAD;
  return compile(ALLOW, [
    ...all([...DENIED, ...(mayFork ? [] : ["fork", "vfork"])], EPERM),
    ...checkExitCode("exit_group"),
    ...either("clone", [0, CLONE_NAMESPACES | needed, needed], ALLOW, EPERM),
    // A filter can't see clone3's flags. Told that it is missing, libc falls back to clone.
    ["clone3", ENOSYS],
    ...more,
  ]);
}

/**
 * A starter's programs inherit these, besides a native bot's own. They aren't process 1, so the kernel would let them send themselves
 * SIGKILL. A filter can't see which signal a POSIX timer sends, so those timers do nothing.
 */
const FOR_STARTED: readonly Rule[] = [
  ["kill", EPERM, [1, WHOLE_INT, SIGKILL]],
  ["tkill", EPERM, [1, WHOLE_INT, SIGKILL]],
  ["tgkill", EPERM, [2, WHOLE_INT, SIGKILL]],
  ["fcntl", EPERM, [1, WHOLE_INT, F_SETSIG]],
  ...all(["timer_create", "timer_settime", "timer_delete"], NO_ERROR),
  // Nor may they lower the starter's limits.
  ["prlimit64", EPERM, [0, WHOLE_INT, 1]],
];

export const filters = {
  runner: pMemoize(() => denying(false)),
  compiler: pMemoize(() => denying(true)),
  starter: pMemoize(() => denying(true, FOR_STARTED)),
  native: pMemoize(allowing),
};

async function compile(usualVerdict: number, rules: readonly Rule[]): Promise<Buffer> {
  const seccomp = await loadSeccomp();
  const filter = seccomp.begin(usualVerdict);
  seccomp.set(filter, ON_OTHER_ARCHITECTURE, EPERM);
  for (const [call, verdict, test] of rules.filter(([, verdict]) => verdict !== usualVerdict)) {
    const tests = test ? [{ argument: test[0], kind: MASKED_EQUAL, mask: test[1], value: test[2] }] : [];
    if (seccomp.addRule(filter, verdict, seccomp.numberOf(call), tests.length, tests) !== 0)
      throw new Error(`libseccomp has no rule for ${call}. It must be version 2.5.2 or newer`);
  }
  const [from, to] = newPipe(await loadLibc());
  const status = seccomp.write(filter, to);
  closeSync(to);
  const bytes = readFileSync(from);
  closeSync(from);
  if (status !== 0) throw new Error("libseccomp wrote no filter");
  return bytes;
}

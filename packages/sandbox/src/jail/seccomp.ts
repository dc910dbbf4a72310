// Seccomp filters, as the classic BPF that bubblewrap loads. Our own runners and compilers get one that closes the parts of
// the kernel that escapes usually go through. A native bot faces the kernel directly, so its filter lists what is open.
import { ALLOWED, CHECKED, FORBIDDEN, IGNORED } from "./allowed-calls.ts";

/** System call numbers, on x64 and on arm64. */
const DENIED = {
  ptrace: [101, 117],
  process_vm_readv: [310, 270],
  process_vm_writev: [311, 271],
  mount: [165, 40],
  umount2: [166, 39],
  pivot_root: [155, 41],
  chroot: [161, 51],
  open_tree: [428, 428],
  move_mount: [429, 429],
  fsopen: [430, 430],
  fsconfig: [431, 431],
  fsmount: [432, 432],
  fspick: [433, 433],
  mount_setattr: [442, 442],
  unshare: [272, 97],
  setns: [308, 268],
  bpf: [321, 280],
  perf_event_open: [298, 241],
  userfaultfd: [323, 282],
  add_key: [248, 217],
  request_key: [249, 218],
  keyctl: [250, 219],
  io_uring_setup: [425, 425],
  io_uring_enter: [426, 426],
  io_uring_register: [427, 427],
} as const;

const ARCHITECTURES = {
  x64: { column: 0, audit: 0xc000003e, clone: 56, exit: 231, forks: [57, 58] },
  arm64: { column: 1, audit: 0xc00000b7, clone: 220, exit: 94, forks: [] },
} as const;

const [LOAD, IF_EQUAL, IF_AT_LEAST, IF_ANY_BIT, AND, RETURN] = [0x20, 0x15, 0x35, 0x45, 0x54, 0x06];
const [NUMBER, ARCHITECTURE, FIRST_ARGUMENT] = [0, 4, 16];
const [ALLOW, NO_ERROR, EPERM, ENOSYS, KILL] = [0x7fff0000, 0x50000, 0x50001, 0x50026, 0x80000000];
/** How bubblewrap reports SIGKILL. No process may exit with this code, and pass its own end off as ours. */
export const KILLED_EXIT_CODE = 137;
const [CLONE3, X32_CALLS] = [435, 0x40000000];
const [CLONE_THREAD, CLONE_NAMESPACES] = [0x10000, 0x7e020000];

type Instruction = [code: number, skipIfTrue: number, skipIfFalse: number, operand: number];

const load = (offset: number): Instruction => [LOAD, 0, 0, offset];
const verdict = (result: number): Instruction => [RETURN, 0, 0, result];
const when = (test: number, value: number, result: number): Instruction[] => [
  [test, 0, 1, value],
  verdict(result),
];
const unless = (test: number, value: number, result: number): Instruction[] => [
  [test, 1, 0, value],
  verdict(result),
];

const checkExitCode: Instruction[] = [
  load(FIRST_ARGUMENT),
  [AND, 0, 0, 0xff],
  ...when(IF_EQUAL, KILLED_EXIT_CODE, KILL),
  verdict(ALLOW),
];

function architecture() {
  if (process.arch !== "x64" && process.arch !== "arm64") throw new Error("The jail needs x64 or arm64.");
  return ARCHITECTURES[process.arch];
}

const CLONE_VFORK = 0x4000;
const [MAP_SHARED, MAP_ANONYMOUS, MAP_GROWSDOWN, MAP_HUGETLB] = [0x1, 0x20, 0x100, 0x40000];
const F_SETPIPE_SZ = 1031;
/** Asking whether a file is a terminal, its size or its unread bytes, and setting non-blocking or close-on-exec. */
const IOCTLS = [0x5401, 0x5413, 0x541b, 0x5421, 0x5450, 0x5451];
/** Naming threads and memory, and what `setpriv` does with capabilities. A bot can't hide from /proc or outlive us. */
const PRCTLS = [7, 8, 15, 16, 23, 27, 39, 47, 0x53564d41];

const argument = (index: number): Instruction => load(FIRST_ARGUMENT + 8 * index);
const oneOf = (index: number, values: number[]): Instruction[] => [
  argument(index),
  ...values.flatMap((value) => when(IF_EQUAL, value, ALLOW)),
  verdict(EPERM),
];

const CHECKS: Record<keyof typeof CHECKED, Instruction[]> = {
  // Only threads. With CLONE_VFORK the maker would wait in a state that looks like a slow disk, and so like our fault.
  clone: [
    argument(0),
    ...when(IF_ANY_BIT, CLONE_NAMESPACES | CLONE_VFORK, EPERM),
    ...when(IF_ANY_BIT, CLONE_THREAD, ALLOW),
    verdict(EPERM),
  ],
  exit_group: checkExitCode,
  fcntl: [argument(1), ...when(IF_EQUAL, F_SETPIPE_SZ, EPERM), verdict(ALLOW)],
  ioctl: oneOf(1, IOCTLS),
  // Shared anonymous memory outlives its mapping, so no count of ours would show it. The kernel's cap skips the other two.
  mmap: [
    argument(3),
    ...when(IF_ANY_BIT, MAP_GROWSDOWN | MAP_HUGETLB, EPERM),
    [AND, 0, 0, MAP_SHARED | MAP_ANONYMOUS],
    ...when(IF_EQUAL, MAP_SHARED | MAP_ANONYMOUS, EPERM),
    verdict(ALLOW),
  ],
  prctl: oneOf(0, PRCTLS),
};

/** Any other call is said to be missing, which libraries are written to cope with. */
export function allowingFilter(): Buffer {
  const { column, audit } = architecture();
  const numbersOf = (calls: Record<string, readonly [number, number | null]>): number[] =>
    Object.values(calls).flatMap((numbers) => numbers[column] ?? []);
  // The last thread's `exit` ends the process too, with the code that it gives.
  const { exit, ...allowed } = ALLOWED;
  const checked = [
    [exit[column], checkExitCode] as const,
    ...Object.entries(CHECKS).map(
      ([name, check]) => [CHECKED[name as keyof typeof CHECKED][column], check] as const,
    ),
  ];
  return assemble([
    load(ARCHITECTURE),
    ...unless(IF_EQUAL, audit, EPERM),
    load(NUMBER),
    ...numbersOf(allowed).flatMap((call) => when(IF_EQUAL, call, ALLOW)),
    ...checked.flatMap(([call, check]): Instruction[] => [[IF_EQUAL, 0, check.length, call], ...check]),
    ...numbersOf(FORBIDDEN).flatMap((call) => when(IF_EQUAL, call, EPERM)),
    ...numbersOf(IGNORED).flatMap((call) => when(IF_EQUAL, call, NO_ERROR)),
    verdict(ENOSYS),
  ]);
}

export function denyingFilter(mayFork: boolean): Buffer {
  const { column, audit, clone, exit, forks } = architecture();
  const denied = [...Object.values(DENIED).map((numbers) => numbers[column]), ...(mayFork ? [] : forks)];
  return assemble([
    load(ARCHITECTURE),
    ...unless(IF_EQUAL, audit, EPERM),
    load(NUMBER),
    ...when(IF_AT_LEAST, X32_CALLS, EPERM),
    ...denied.flatMap((call) => when(IF_EQUAL, call, EPERM)),
    // A filter can't see clone3's flags. Told that it is missing, libc falls back to clone.
    ...when(IF_EQUAL, CLONE3, ENOSYS),
    [IF_EQUAL, 0, checkExitCode.length, exit],
    ...checkExitCode,
    ...unless(IF_EQUAL, clone, ALLOW),
    load(FIRST_ARGUMENT),
    ...when(IF_ANY_BIT, CLONE_NAMESPACES, EPERM),
    ...when(IF_ANY_BIT, CLONE_THREAD, ALLOW),
    verdict(mayFork ? ALLOW : EPERM),
  ]);
}

function assemble(program: readonly Instruction[]): Buffer {
  const bytes = Buffer.alloc(8 * program.length);
  for (const [index, [code, skipIfTrue, skipIfFalse, operand]] of program.entries()) {
    bytes.writeUInt16LE(code, 8 * index);
    bytes.set([skipIfTrue, skipIfFalse], 8 * index + 2);
    bytes.writeUInt32LE(operand, 8 * index + 4);
  }
  return bytes;
}

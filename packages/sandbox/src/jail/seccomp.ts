// A seccomp filter, as the classic BPF that bubblewrap loads. It closes the parts of the kernel that no
// runtime needs and that escapes usually go through.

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
const [ALLOW, EPERM, ENOSYS, KILL] = [0x7fff0000, 0x50001, 0x50026, 0x80000000];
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

export function seccompFilter(mayFork: boolean): Buffer {
  if (process.arch !== "x64" && process.arch !== "arm64") throw new Error("The jail needs x64 or arm64.");
  const { column, audit, clone, exit, forks } = ARCHITECTURES[process.arch];
  const denied = [...Object.values(DENIED).map((numbers) => numbers[column]), ...(mayFork ? [] : forks)];
  const program: Instruction[] = [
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
  ];
  const bytes = Buffer.alloc(8 * program.length);
  for (const [index, [code, skipIfTrue, skipIfFalse, operand]] of program.entries()) {
    bytes.writeUInt16LE(code, 8 * index);
    bytes.set([skipIfTrue, skipIfFalse], 8 * index + 2);
    bytes.writeUInt32LE(operand, 8 * index + 4);
  }
  return bytes;
}

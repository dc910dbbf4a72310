/** The modules of Node that a program may import. `guest/node` has the little of each that there is. */
export const BUILT_INS = [
  "buffer",
  "events",
  "fs",
  "os",
  "path",
  "perf_hooks",
  "process",
  "readline",
  "readline/promises",
  "util",
] as const;

export type BuiltInName = (typeof BUILT_INS)[number];

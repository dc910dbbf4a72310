import type { BotFault } from "../../../types.ts";
import type { Crash } from "../guest/main.ts";

const NO_MEMORY =
  /memory allocation of \d+ bytes failed|out of memory|bad_alloc|Cannot allocate Wasm memory|Array buffer allocation failed/i;
const PANIC = /panicked at (?:'(?<said>.*)', )?(?<file>[^\s:']+):(?<line>\d+):\d+(?::\n(?<saidBelow>.*))?/;
const ASSERTION = /(?<said>Assertion failed: .*) \((?<file>[^:]+): .*: (?<line>\d+)\)/;
const THROWN = /An exception was thrown.*/;

const TRAPS: Record<string, string> = {
  "RuntimeError: unreachable": "The program aborted.",
  "RuntimeError: memory access out of bounds":
    "Memory access out of bounds: a bad pointer, or a stack overflow.",
};

/** A C program that is refused memory crashes somewhere else, but it had taken most of its limit by then. */
const NEARLY_FULL = 0.9;

export function faultOf(message: string, details: string, memoryMb: number): BotFault {
  const { stack, heapBytes, lastWords }: Crash = details.startsWith("{")
    ? JSON.parse(details)
    : { stack: "", heapBytes: 0, lastWords: "" };
  if (NO_MEMORY.test(message + lastWords) || heapBytes > NEARLY_FULL * memoryMb * 2 ** 20) {
    return { kind: "memory", message };
  }
  const frames = [...stack.matchAll(/^ +at (?:bot\.wasm\.)?(.*) \(wasm:/gm)].map(
    ([, name]) => `    at ${name}`,
  );
  const { said, saidBelow, file, line } = (PANIC.exec(lastWords) ?? ASSERTION.exec(lastWords))?.groups ?? {};
  const cause = said ?? saidBelow ?? THROWN.exec(lastWords)?.[0] ?? TRAPS[message] ?? message;
  const place = file && !file.startsWith("/") ? { file: file.replace(/^\.\//, ""), line: Number(line) } : {};
  return { kind: "error", message: cause, ...place, stack: [cause, ...frames].join("\n") };
}

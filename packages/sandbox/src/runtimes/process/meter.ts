// Measures a native bot from outside, over all its threads, those that have ended too.
import { closeSync, openSync, readdirSync, readFileSync, statfsSync, statSync } from "node:fs";
import { loadLibc } from "../../jail/libc.ts";
import { attempt, type Meter, type Reading, readStat } from "../../jail/meter.ts";

/** The kernel adds a running thread's time to its process's clock at least this often. */
export const KERNEL_TICK_MS = 4;
/** About what the kernel spends on a file, even an empty one. */
const KB_PER_FILE = 1;
/** More CPU time than any process takes to end. */
const MOST_UNSEEN_MS = 2000;
/** Opens a folder even if a bot has made it unreadable. */
const O_PATH = 0x200000;

export interface ProcessMeter extends Meter {
  /** Its CPU time, to the microsecond once its threads are at rest. After its end, the last that was read. */
  cpuMs(): number;
  isAsleep(): boolean;
  hasThreads(): boolean;
  close(): void;
}

export async function processMeter(pid: number): Promise<ProcessMeter> {
  const { readClock } = await loadLibc();
  // /proc gives time only in steps of 10 ms, so we read the clock of the whole process. This is how Linux numbers it.
  const [clock, time] = [(~pid << 3) | 2, new BigInt64Array(2)];
  let latestMs = 0;
  const cpuMs = (): number => {
    if (readClock(clock, time) === 0) latestMs = 1e3 * Number(time[0]) + Number(time[1]) / 1e6;
    return latestMs;
  };

  const tasks = `/proc/${pid}/task`;
  const threads = (): string[] => attempt(() => readdirSync(tasks)) ?? [];
  // The first thread may end before the others, and then stays as a zombie.
  const isAsleep = (): boolean =>
    threads().every((id) => /[SZ]/.test(attempt(() => readStat(`${tasks}/${id}/stat`).state) ?? "Z"));

  const scratch = openSync(`/proc/${pid}/root/tmp`, O_PATH);
  /** Its own pages, swapped or not, their tables, and its files' records. Libraries are shared, and files have their own limit. */
  const memoryMb = (id: string): number | null => {
    const sizes = [
      ...readFileSync(`${tasks}/${id}/status`, "latin1").matchAll(/^(?:RssAnon|VmPTE|VmSwap):\s*(\d+)/gm),
    ];
    if (sizes.length === 0) return null;
    const { files, ffree } = statfsSync(`/proc/self/fd/${scratch}`);
    return sizes.reduce((sum, [, kb]) => sum + Number(kb), KB_PER_FILE * (files - ffree)) / 1024;
  };
  let readAtMs = 0;
  const read = async (): Promise<Reading> => {
    for (const id of threads()) {
      const rssMb = attempt(() => memoryMb(id));
      if (rssMb === null) continue;
      readAtMs = cpuMs();
      return { cpuMs: readAtMs, rssMb, ownMb: rssMb, isAsleep };
    }
    // It is ending, or else its threads come and go too quickly to be read, which would hide its memory.
    const rssMb = cpuMs() - readAtMs > MOST_UNSEEN_MS ? Infinity : 0;
    return { cpuMs: cpuMs(), rssMb, ownMb: 0, isAsleep };
  };

  return {
    intervalMs: 10,
    slackMs: 10,
    read,
    cpuMs,
    isAsleep,
    // The folder has two links, and one more for each thread.
    hasThreads: () => (statSync(tasks, { throwIfNoEntry: false })?.nlink ?? 0) > 3,
    close: () => closeSync(scratch),
  };
}

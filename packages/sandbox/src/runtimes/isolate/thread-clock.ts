// The CPU time of the thread that runs the bot. The kernel's figure for a thread is up to date only just after the one for its
// process has been read, and the two calls together are a tenth of a quick move. So the second is made only now and then.

/** The process may use this much CPU time before the other threads' share is read again. At most this much of theirs can pass for the bot's. */
const UNCHECKED_MS = 0.25;

let checkedAtMs = -Infinity;
let otherThreadsMs = 0;
let latestMs = 0;

const millisOf = ({ user, system }: NodeJS.CpuUsage): number => (user + system) / 1000;

export function threadCpuMs(): number {
  const processMs = millisOf(process.cpuUsage());
  if (processMs - checkedAtMs > UNCHECKED_MS) {
    checkedAtMs = processMs;
    otherThreadsMs = processMs - millisOf(process.threadCpuUsage());
  }
  latestMs = Math.max(latestMs, processMs - otherThreadsMs);
  return latestMs;
}

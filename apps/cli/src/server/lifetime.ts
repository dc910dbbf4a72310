/** How long running tasks get to finish after SIGTERM. Ctrl-C hands them back at once. */
const DRAIN_MS = 8000;

/** Past the drain, a stop is only waiting for a database or a queue that is away. */
const GIVE_UP_MS = DRAIN_MS + 7000;

const PARENT_POLL_MS = 200;

type Stop = (graceMs: number) => unknown;

/**
 * Starts a server's parts, and stops them in reverse order on a signal or when starting fails.
 * Any part may also be killed outright: all that matters is in the database.
 */
export async function runUntilSignal(start: (onStop: (stop: Stop) => void) => Promise<void>): Promise<void> {
  const signalled = Promise.withResolvers<number>();
  process.on("SIGINT", () => signalled.resolve(0));
  process.on("SIGHUP", () => signalled.resolve(0));
  process.on("SIGTERM", () => signalled.resolve(DRAIN_MS));

  const stops: Stop[] = [];
  let graceMs = 0;
  try {
    const started = start((stop) => stops.unshift(stop));
    // A start may wait long for a database, and a signal must end that too.
    graceMs = await Promise.race([signalled.promise, started.then(() => signalled.promise)]);
  } finally {
    setTimeout(() => process.exit(1), GIVE_UP_MS).unref();
    const deadline = performance.now() + graceMs;
    for (let stop = stops.shift(); stop; stop = stops.shift())
      await stop(Math.max(0, deadline - performance.now()));
    // A closed BullMQ worker leaves a timer of several seconds behind.
    setTimeout(() => process.exit(), 50).unref();
  }
}

/** `kill -9` of npm or of the launcher can't be passed on, so we look for ourselves. */
export function exitWithLauncher(): void {
  const launcher = process.env.HILLTOP_LAUNCHER_PID;
  if (!launcher && !process.env.npm_lifecycle_event) return;
  const parent = process.ppid;
  setInterval(() => {
    if (process.ppid !== parent) process.kill(process.pid, "SIGKILL");
  }, PARENT_POLL_MS).unref();
}

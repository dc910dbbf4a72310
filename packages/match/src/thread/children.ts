// Ends the processes that a host's referee starts. Each leads a process group, and a small shell waits beside it to kill that
// group when its pipe from this thread closes. So they end even if the thread is stopped in a loop, or the worker is killed.
import { ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";

/** Node has this method, through which every way to start a child without waiting for it goes, but not its type. */
type Spawner = ChildProcess & { spawn(options: SpawnOptions): unknown };

const running = new Map<ChildProcess, () => Promise<unknown>>();

export function watchChildren(): void {
  const prototype = ChildProcess.prototype as Spawner;
  const { spawn: start } = prototype;
  let isOurs = false;
  prototype.spawn = function (this: Spawner, options) {
    const outcome = start.call(this, { ...options, detached: true });
    if (isOurs || this.pid === undefined) return outcome;
    isOurs = true;
    const guard = spawn("/bin/sh", ["-c", `read line; kill -9 -${this.pid}`], {
      stdio: ["pipe", "ignore", "ignore"],
    });
    isOurs = false;
    const ended = Promise.allSettled([once(this, "exit"), once(guard, "exit")]);
    const end = (): Promise<unknown> => {
      guard.stdin.destroy();
      return ended;
    };
    running.set(this, end);
    this.once("exit", () => end().then(() => running.delete(this)));
    return outcome;
  };
}

/** The children that there are now, to be spared by `endChildren`. */
export const presentChildren = (): ReadonlySet<ChildProcess> => new Set(running.keys());

/** Resolves once they are gone, to whether any was still running. */
export async function endChildren(spared: ReadonlySet<ChildProcess> = new Set()): Promise<boolean> {
  const children = [...running].filter(([child]) => !spared.has(child));
  const wasRunning = children.some(([{ exitCode, signalCode }]) => exitCode === null && signalCode === null);
  await Promise.all(children.map(([, end]) => end()));
  return wasRunning;
}

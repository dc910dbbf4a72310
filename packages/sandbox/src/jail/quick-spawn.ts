// Node starts a process by copying its own, which stops our event loop for 5 ms or more. Every build and every game
// of a native bot needs a process, so jails are started with posix_spawn, which copies nothing.
import { EventEmitter } from "node:events";
import { closeSync } from "node:fs";
import { Socket } from "node:net";
import { constants } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { getSystemErrorName } from "node:util";
import type { Spawned } from "./child.ts";
import { loadLibc, newPipe } from "./libc.ts";
import { attempt } from "./meter.ts";

const DO_NOT_WAIT = 1;
/** The child gets the default handling of signals, none of them blocked, and a session of its own. */
const SPAWN_FLAGS = 0x04 | 0x08 | 0x80;
/** More than any of the C library's structures here takes. All zeros is a valid `posix_spawnattr_t`. */
const STRUCTURE_BYTES = 512;

type Direction = "to child" | "from child";
type End = Pick<Spawned, "exitCode" | "signalCode">;

/** Starts a program with a pipe on each of its first descriptors. It must keep 1 and 2 open until it ends. */
export async function quickSpawn(
  argv: readonly string[],
  env: Readonly<Record<string, string>>,
  directions: readonly Direction[],
): Promise<Spawned> {
  const libc = await loadLibc();
  const [actions, manner] = [Buffer.alloc(STRUCTURE_BYTES), Buffer.alloc(STRUCTURE_BYTES)];
  const [ours, theirs, pid]: [number[], number[], Int32Array] = [[], [], new Int32Array(1)];
  libc.startActions(actions);
  try {
    for (const [descriptor, direction] of directions.entries()) {
      const ends = newPipe(libc);
      const [their, our] = direction === "to child" ? ends : ends.reverse();
      ours.push(our as number);
      theirs.push(their as number);
      libc.addDuplicate(actions, their, descriptor);
    }
    libc.setFlags(manner, SPAWN_FLAGS);
    libc.setDefaultSignals(manner, Buffer.alloc(STRUCTURE_BYTES, 0xff));
    const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
    const error = libc.spawn(pid, argv[0], actions, manner, [...argv, null], [...variables, null]);
    if (error !== 0) throw new Error(`${argv[0]} could not be started (${getSystemErrorName(-error)}).`);
  } catch (error) {
    ours.forEach((descriptor) => void closeSync(descriptor));
    throw error;
  } finally {
    libc.freeActions(actions);
    theirs.forEach((descriptor) => void closeSync(descriptor));
  }

  const [childPid = 0] = pid;
  return spawnedOf(childPid, ours, directions, async () => {
    const status = new Int32Array(1);
    while (libc.wait(childPid, status, DO_NOT_WAIT) === 0) await sleep(1);
    const [signal, code] = [(status[0] as number) & 0x7f, (status[0] as number) >> 8];
    const [signalCode = null] =
      Object.entries(constants.signals).find(([, number]) => number === signal) ?? [];
    return { exitCode: signal === 0 ? code : null, signalCode };
  });
}

/** Makes a process that Node didn't start look like one that it did. `awaitEnd` is called once both its outputs have closed. */
export function spawnedOf(
  pid: number,
  descriptors: readonly number[],
  directions: readonly Direction[],
  awaitEnd: () => Promise<End>,
): Spawned {
  const stdio = descriptors.map((fd, index) => {
    const writable = directions[index] === "to child";
    return new Socket({ fd, writable, readable: !writable });
  });
  const [stdin, stdout, stderr] = stdio as [Socket, Socket, Socket];
  const running: End = { exitCode: null, signalCode: null };
  const kill = (signal: NodeJS.Signals): boolean =>
    spawned.exitCode === null && spawned.signalCode === null && !!attempt(() => process.kill(pid, signal));
  const spawned = Object.assign(new EventEmitter(), { stdin, stdout, stderr, stdio, kill, ...running });

  const closings = [stdout, stderr].map((stream) => new Promise((closed) => stream.on("close", closed)));
  void Promise.all(closings).then(async () => {
    Object.assign(spawned, await awaitEnd());
    stdin.destroy();
    spawned.emit("close", spawned.exitCode, spawned.signalCode);
  });
  return spawned;
}

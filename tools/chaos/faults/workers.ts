import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { hasContestWork, type Task } from "@hilltop/store";
import { eventually, requireEqual } from "../promises.ts";
import {
  feedUntil,
  freezeAtWork,
  heldBy,
  isRunningMatch,
  type Scene,
  tasksIn,
  waitsForLock,
  withArenaLocked,
} from "../scene.ts";

const freezeInMatch = (scene: Scene) => freezeAtWork(scene, "a running match", isRunningMatch);

/** Waits until the task has been taken from its worker or, with `isDone`, until another has finished it. */
function movedOn(scene: Scene, { id, starts }: Task, isDone: boolean) {
  return eventually("progress", "a frozen worker's task to move on", async () =>
    (await tasksIn(scene)).every((task) => task.id !== id || (!isDone && task.starts > starts)),
  );
}

export async function killWorker(scene: Scene): Promise<void> {
  const { worker } = await freezeInMatch(scene);
  await scene.cluster.kill(worker);
  scene.cluster.add("worker");
}

export async function drainWorker(scene: Scene): Promise<void> {
  const { worker } = await freezeInMatch(scene);
  const drained = scene.cluster.drain(worker);
  worker.child.kill("SIGCONT");
  scene.cluster.add("worker");
  await drained;
  requireEqual(
    "drain",
    `The tasks that ${worker.name} still holds`,
    heldBy(worker, await tasksIn(scene)),
    [],
  );
}

export async function freezeBriefly(scene: Scene): Promise<void> {
  const { worker } = await freezeInMatch(scene);
  await sleep(scene.random.int(200, 1000));
  worker.child.kill("SIGCONT");
}

/** It wakes to race with the match's next worker, or after that one has stored the result. */
export async function freezePastLease(scene: Scene): Promise<void> {
  const { worker, task } = await freezeInMatch(scene);
  scene.entrants.submit();
  await movedOn(scene, task, scene.random.next() < 0.5);
  worker.child.kill("SIGCONT");
}

/** It wakes to find that its try has failed, when another worker has long delivered the event. */
export async function freezeInDelivery(scene: Scene): Promise<void> {
  const held: { id?: string; response?: ServerResponse } = {};
  scene.receiver.mishaps.unshift((response, id) => Object.assign(held, { id, response }));
  const isHeld = ({ deliveryId }: Task) => deliveryId === held.id;
  const { worker, task } = await freezeAtWork(scene, "a running delivery", isHeld);
  held.response?.writeHead(500).end();
  await movedOn(scene, task, true);
  worker.child.kill("SIGCONT");
}

/** It gets the arena's lock while it is frozen, and a submission must get through all the same. */
export async function freezeInTransaction(scene: Scene): Promise<void> {
  const { cluster, db, arenaId } = scene;
  const freezeFirstInLine = async () => {
    // No build or match can end without the lock.
    if (!(await hasContestWork(db, arenaId))) return undefined;
    return eventually("inFlight", "a worker to ask for the arena's lock", async () => {
      for (const worker of cluster.serving("worker")) {
        if (await waitsForLock(scene, worker)) return worker.child.kill("SIGSTOP") ? worker : undefined;
      }
      return undefined;
    });
  };
  const worker = await feedUntil(scene, "a running match", (tasks) =>
    tasks.some(isRunningMatch) ? withArenaLocked(scene, freezeFirstInLine) : undefined,
  );
  await eventually(
    "progress",
    "the frozen worker to get the lock",
    async () => !(await waitsForLock(scene, worker)),
  );
  await scene.entrants.submit();
  worker.child.kill("SIGCONT");
}

import { setTimeout as sleep } from "node:timers/promises";
import type { Member } from "../cluster.ts";
import type { Receipt } from "../entrants.ts";
import { eventually, requireEqual } from "../promises.ts";
import { feedUntil, isRunningMatch, type Scene, waitsForLock, withArenaLocked } from "../scene.ts";

/** Runs `strike` while an API is in the transaction of a submission, which then goes on. */
async function inSubmission(scene: Scene, strike: (api: Member) => unknown) {
  await scene.cluster.whole();
  await feedUntil(
    scene,
    "a running match",
    (tasks) => !scene.entrants.areWaiting && tasks.some(isRunningMatch),
  );
  const api = scene.random.pick(scene.cluster.serving("api"));
  return withArenaLocked(scene, async (): Promise<{ api: Member; receipt: Promise<Receipt> }> => {
    const receipt = scene.entrants.submit(api);
    await eventually("inFlight", "a submission to reach the database", () => waitsForLock(scene, api));
    await strike(api);
    return { api, receipt };
  });
}

/** Before the submission is stored, or about when it is: the client can't tell. */
export async function killApi(scene: Scene): Promise<void> {
  const { cluster, random } = scene;
  const delayMs = random.next() < 0.5 ? 0 : random.int(1, 20);
  const { api } = await inSubmission(scene, (api) => delayMs === 0 && cluster.kill(api));
  if (delayMs > 0) await sleep(delayMs).then(() => cluster.kill(api));
  cluster.add("api");
}

export async function drainApi(scene: Scene): Promise<void> {
  let drained: Promise<void> | undefined;
  const { receipt } = await inSubmission(scene, (api) => {
    drained = scene.cluster.drain(api);
    drained.catch(() => {}); // Awaited below.
    return eventually("drain", "the API to turn new requests away", () =>
      api.admin.text("/healthz").then(() => false, Boolean),
    );
  });
  scene.cluster.add("api");
  await drained;
  requireEqual("drain", "The sends that a submission in flight took", (await receipt).sends, 1);
}

import { setTimeout as sleep } from "node:timers/promises";
import { languageProblems, proveLanguages } from "@hilltop/sandbox";
import type { WorkerOptions } from "./context.ts";
import { makeMetrics } from "./metrics.ts";
import { type RunningWorker, startWorkerWith } from "./worker.ts";

export type { RunningWorker };

/** With every toolchain installed, a first start's proofs take a minute. Those that are left by now go on while we work. */
const PROOFS_MS = 12_000;

export async function startWorker(options: WorkerOptions): Promise<RunningWorker> {
  const { log, without, registry } = options;
  for (const problem of languageProblems) log.error(problem);
  const proofs = await proveLanguages({ without });
  await Promise.race([proofs.done, sleep(PROOFS_MS, undefined, { ref: false })]);
  const [metrics, first] = [makeMetrics(registry), proofs.soFar()];
  const worker = await startWorkerWith(options, first, metrics);

  let current = Promise.resolve(worker);
  let isStopped = false;
  void proofs.done.then(() => {
    const languages = proofs.soFar();
    for (const { id, hint, isBroken } of languages) if (isBroken) log.error(`${id}: ${hint}`);
    if (isStopped || languages.every((report, index) => report === first[index])) return;
    // With fewer languages it is another kind of worker, which has other queues.
    current = worker.stop().then(() => startWorkerWith(options, languages, metrics));
  });
  return {
    profile: worker.profile,
    async stop(graceMs) {
      isStopped = true;
      proofs.stop();
      await (await current).stop(graceMs);
    },
  };
}

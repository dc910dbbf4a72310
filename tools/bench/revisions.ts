import type { Client } from "@hilltop/cli/remote/client";

/** How many revisions the worker has made, how many of those within a second, and in what time. */
export async function revisionsOf(worker: Client): Promise<[count: number, quick: number, seconds: number]> {
  const metrics = await worker.text("/metrics");
  const read = (name: string) =>
    Number(new RegExp(`^hilltop_task_seconds_${name}kind="revise"} (.*)`, "m").exec(metrics)?.[1]);
  return [read("count{"), read('bucket{le="1",'), read("sum{")];
}

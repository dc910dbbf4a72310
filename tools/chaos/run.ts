import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ensureSite } from "@hilltop/cli/server/site";
import { languages } from "@hilltop/sandbox";
import { connect } from "@hilltop/store";
import { Stage } from "../stage.ts";
import { checkLogs } from "./checks/logs.ts";
import { Cluster } from "./cluster.ts";
import { type Plan, playContest } from "./contest.ts";
import { Receiver } from "./receiver.ts";

const APIS = 2;

const ENV = {
  HILLTOP_LOG_LEVEL: "debug",
  HILLTOP_LEASE_SECONDS: "3",
  // No bot here is in these, and every start of a worker would look for them.
  HILLTOP_WITHOUT: languages.flatMap(({ id, isNative }) => (isNative ? id : [])).join(),
  HILLTOP_WORKER_SLOTS: "1",
  HILLTOP_WEBHOOK_ALLOW_PRIVATE: "1",
  // Entrants try again without pause during an outage.
  HILLTOP_WRITES_PER_MINUTE: "100000",
};

/** One run, on servers of its own. It returns its figures, or rejects with the promise that was broken. */
export async function runChaos(plan: Plan): Promise<Record<string, number>> {
  // Otherwise both APIs would build it at once.
  await ensureSite();
  await using stage = new Stage();
  await using receiver = new Receiver();
  Object.assign(stage.env, ENV);
  const servers = await stage.usePostgresAndRedis();
  const db = connect(servers.postgres.url, () => {});
  const failure = Promise.withResolvers<never>();
  const cluster = new Cluster(stage, failure.reject);

  const play = async () => {
    for (let count = 0; count < APIS; count++) cluster.add("api");
    for (let count = 0; count < plan.workers; count++) cluster.add("worker");
    await cluster.whole();
    const { secrets, figures } = await playContest(
      plan,
      { ...servers, cluster, db, receiver },
      failure.reject,
    );
    await cluster.drainAll();
    const logLines = checkLogs(cluster.logs, {
      ...secrets,
      "the admin token": stage.adminToken,
      "the database's password": new URL(servers.postgres.url).password,
    });
    return { ...figures, "log lines": logLines };
  };
  try {
    return await Promise.race([failure.promise, play()]);
  } catch (cause) {
    throw new Error(
      `${cause instanceof Error ? cause.message : cause}\nThe logs are in ${saveLogs(cluster)}.`,
      { cause },
    );
  } finally {
    // Not awaited: after a failure, a query may be waiting for a frozen worker.
    db.destroy().catch(() => {});
  }
}

function saveLogs({ logs }: Cluster): string {
  const folder = mkdtempSync(join(tmpdir(), "hilltop-chaos-"));
  for (const [name, lines] of logs) writeFileSync(join(folder, `${name}.log`), lines.join("\n"));
  return folder;
}

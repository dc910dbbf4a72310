// Real `hilltop` processes on loopback, for the tools that need a server.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Client } from "@hilltop/cli/remote/client";
import type { Arena } from "@hilltop/contract";
import { freePort, missingServers, startPostgres, startRedis } from "./servers.ts";
import { Skipped } from "./skipped.ts";

const LAUNCHER = fileURLToPath(new URL("../bin/hilltop.js", import.meta.url));
const ADMIN_TOKEN = "bench";
const POLL_MS = 100;
const PATIENCE_MS = 1_200_000;

export async function until(holds: () => Promise<boolean>): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await holds())) {
    if (Date.now() > deadline) throw new Error("The server is stuck.");
    await sleep(POLL_MS);
  }
}

export const settled = (admin: Client, slug: string): Promise<void> =>
  until(async () => (await admin.get<Arena>(`/v1/arenas/${slug}`)).settled);

/** Ends all that it has started when it is disposed of. */
export class Stage implements AsyncDisposable {
  readonly #stack = new AsyncDisposableStack();
  readonly folder = this.#stack.use(mkdtempDisposableSync(join(tmpdir(), "hilltop-bench-"))).path;
  readonly env: Record<string, string> = {
    HILLTOP_DATA_DIR: this.folder,
    HILLTOP_ADMIN_TOKEN: ADMIN_TOKEN,
    HILLTOP_DEMO: "0",
    HILLTOP_LOG_LEVEL: "warn",
  };

  async usePostgresAndRedis(): Promise<void> {
    const missing = missingServers();
    if (missing) throw new Skipped(missing);
    const [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
    for (const server of [postgres, redis]) this.#stack.defer(server.stop);
    Object.assign(this.env, { DATABASE_URL: postgres.url, REDIS_URL: redis.url });
  }

  /** Resolves once it serves. A worker's client reaches its probes. */
  async start(
    command: "serve" | "api" | "worker",
    env = {},
  ): Promise<{ admin: Client; child: ChildProcess }> {
    const port = String(await freePort());
    const { PATH, HOME } = process.env;
    const child = this.node([LAUNCHER, command], {
      PATH,
      HOME,
      PORT: port,
      HILLTOP_WORKER_PORT: port,
      ...this.env,
      ...env,
    });
    return { admin: await this.reach(child, port, "/readyz"), child };
  }

  node(args: string[], env: NodeJS.ProcessEnv = {}): ChildProcess {
    const child = spawn(process.execPath, args, { env, stdio: ["ignore", "ignore", "inherit"] });
    const closed = once(child, "close");
    this.#stack.defer(async () => void (child.kill("SIGINT") && (await closed)));
    return child;
  }

  async reach(child: ChildProcess, port: string, path: string): Promise<Client> {
    const client = new Client(`http://127.0.0.1:${port}`, ADMIN_TOKEN);
    await until(() => {
      if (child.exitCode !== null) throw new Error("A server ended as it started.");
      return client.text(path).then(Boolean, () => false);
    });
    return client;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#stack.disposeAsync();
  }
}

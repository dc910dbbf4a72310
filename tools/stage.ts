// Real `hilltop` processes on loopback, for the tools that need a server.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Client } from "@hilltop/cli/remote/client";
import type { Arena } from "@hilltop/contract";
import { makeSecret } from "@hilltop/store";
import { freePort, missingServers, type Server, startPostgres, startRedis } from "./servers.ts";
import { Skipped } from "./skipped.ts";

export const launcherOf = (checkout = fileURLToPath(new URL("..", import.meta.url))): string =>
  join(checkout, "bin/hilltop.js");

/** Waits for a truthy value, and returns it. */
export async function until<Value>(
  probe: () => Value | Promise<Value>,
  { pollMs = 100, patienceMs = 1_200_000, complaint = "The server is stuck." } = {},
): Promise<NonNullable<Value>> {
  const deadline = Date.now() + patienceMs;
  for (;;) {
    const value = await probe();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(complaint);
    await sleep(pollMs);
  }
}

export const settled = async (admin: Client, slug: string): Promise<void> =>
  void (await until(async () => (await admin.get<Arena>(`/v1/arenas/${slug}`)).settled));

/** Gets each line that a process prints. Without one, only its errors are shown. */
type Reader = (line: string) => void;

/** Ends all that it has started when it is disposed of. */
export class Stage implements AsyncDisposable {
  readonly #stack = new AsyncDisposableStack();
  readonly folder = this.#stack.use(mkdtempDisposableSync(join(tmpdir(), "hilltop-stage-"))).path;
  readonly adminToken = makeSecret("admin");
  readonly env: Record<string, string> = {
    HILLTOP_DATA_DIR: this.folder,
    HILLTOP_ADMIN_TOKEN: this.adminToken,
    HILLTOP_DEMO: "0",
    HILLTOP_LOG_LEVEL: "warn",
  };
  readonly #children: ChildProcess[] = [];
  readonly #launcher: string;

  /** `checkout` has the Hilltop to run. By default it is this one. */
  constructor(checkout?: string) {
    this.#launcher = launcherOf(checkout);
    const killAll = () => this.#children.map((child) => child.kill("SIGKILL"));
    process.on("exit", killAll);
    this.#stack.defer(() => void process.off("exit", killAll));
  }

  async usePostgresAndRedis(): Promise<{ postgres: Server; redis: Server }> {
    const missing = missingServers();
    if (missing) throw new Skipped(missing);
    const [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
    for (const server of [postgres, redis]) this.#stack.defer(server.stop);
    Object.assign(this.env, { DATABASE_URL: postgres.url, REDIS_URL: redis.url });
    return { postgres, redis };
  }

  /** Resolves once it serves. A worker's client reaches its probes. */
  async start(
    command: "serve" | "api" | "worker",
    env = {},
    read?: Reader,
  ): Promise<{ admin: Client; child: ChildProcess }> {
    const port = String(await freePort());
    const { PATH, HOME } = process.env;
    const whole = { PATH, HOME, PORT: port, HILLTOP_WORKER_PORT: port, ...this.env, ...env };
    const child = this.node([this.#launcher, command], whole, read);
    return { admin: await this.reach(child, port, "/readyz"), child };
  }

  node(args: string[], env: NodeJS.ProcessEnv = {}, read?: Reader): ChildProcess {
    if (this.#stack.disposed) throw new Error("The stage is closed.");
    const stdio = read ? (["pipe", "pipe"] as const) : (["ignore", "inherit"] as const);
    const child = spawn(process.execPath, args, { env, stdio: ["ignore", ...stdio] });
    for (const input of [child.stdout, child.stderr])
      if (input && read) createInterface({ input }).on("line", read);
    const closed = once(child, "close");
    this.#children.push(child);
    // It may be frozen.
    this.#stack.defer(async () => void (child.kill("SIGCONT") && child.kill("SIGINT") && (await closed)));
    return child;
  }

  async reach(child: ChildProcess, port: string, path: string): Promise<Client> {
    const client = new Client(`http://127.0.0.1:${port}`, this.adminToken);
    await until(() => {
      if (child.exitCode !== null || child.signalCode) throw new Error("A server ended as it started.");
      return client.text(path).then(Boolean, () => false);
    });
    return client;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#stack.disposeAsync();
  }
}

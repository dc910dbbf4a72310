// Throwaway Postgres and Redis servers on loopback, from this machine's own binaries.
import { execFile, execFileSync, type SpawnOptions, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chownSync, existsSync, globSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";

export interface Server {
  url: string;
  /** Crashes the server and starts it again at the same address, after `whileDown`. Redis comes back empty. */
  restart(whileDown?: () => Promise<unknown>): Promise<void>;
  /** Ends the server and deletes its data. */
  stop(): Promise<void>;
}

function findProgram(name: string): string | undefined {
  // Debian keeps Postgres's programs off the path.
  const debian = globSync("/usr/lib/postgresql/*/bin").sort((a, b) =>
    b.localeCompare(a, "en", { numeric: true }),
  );
  const folders = [...debian, ...(process.env.PATH ?? "").split(delimiter)];
  return folders.map((folder) => join(folder, name)).find(existsSync);
}

const HINT = "On Debian or Ubuntu: sudo apt-get install postgresql redis-server";

/** What to install if the servers can't be started here, and otherwise null. */
export function missingServers(): string | null {
  const missing = ["initdb", "redis-server"].filter((name) => !findProgram(name));
  return missing.length > 0 ? `This machine has no ${missing.join(" or ")}. ${HINT}` : null;
}

function needProgram(name: string): string {
  const path = findProgram(name);
  if (!path) throw new Error(`This machine has no ${name}. ${HINT}`);
  return path;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** A Postgres with a password and its default durability. `url` names the superuser and an empty database. */
export async function startPostgres(): Promise<Server> {
  const initdb = needProgram("initdb");
  const [cwd, port] = [mkdtempSync(join(tmpdir(), "hilltop-postgres-")), await freePort()];
  const password = randomBytes(12).toString("hex");
  writeFileSync(join(cwd, "password"), password, { mode: 0o644 });
  // Postgres refuses to run as root.
  const id = (flag: string) => Number(execFileSync("id", [flag, "postgres"], { encoding: "utf8" }));
  const user = process.getuid?.() === 0 ? { uid: id("-u"), gid: id("-g") } : undefined;
  if (user) chownSync(cwd, user.uid, user.gid);
  const options = { cwd, env: { LC_ALL: "C" }, ...user };
  const setup = "-D data -U postgres -A scram-sha-256 --pwfile password -E UTF8 --no-locale --no-sync";
  await promisify(execFile)(initdb, setup.split(" "), options);
  return supervise({
    url: `postgres://postgres:${password}@127.0.0.1:${port}/postgres`,
    program: join(dirname(initdb), "postgres"),
    args: `-D data -h 127.0.0.1 -p ${port} -c unix_socket_directories=`.split(" "),
    options,
    ready: "ready to accept connections",
    // Ends the backends too, with no checkpoint: the next start has to recover.
    crash: "SIGQUIT",
  });
}

export async function startRedis(): Promise<Server> {
  const program = needProgram("redis-server");
  const port = await freePort();
  return supervise({
    url: `redis://127.0.0.1:${port}`,
    program,
    args: ["--bind", "127.0.0.1", "--port", `${port}`, "--save", ""],
    options: { cwd: mkdtempSync(join(tmpdir(), "hilltop-redis-")) },
    ready: "Ready to accept connections",
    crash: "SIGKILL",
  });
}

interface Recipe {
  url: string;
  program: string;
  args: string[];
  options: SpawnOptions & { cwd: string };
  /** What it prints once it serves. */
  ready: string;
  crash: NodeJS.Signals;
}

async function supervise({ url, program, args, options, ready, crash }: Recipe): Promise<Server> {
  /** Gives the way to end what it has started. */
  async function start(): Promise<() => Promise<unknown>> {
    const child = spawn(program, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
    const kill = () => child.kill(crash);
    process.on("exit", kill);
    const closed = once(child, "close").finally(() => process.off("exit", kill));
    let printed = "";
    await new Promise<void>((resolve, reject) => {
      const read = (text: Buffer) => {
        if (printed.includes(ready)) return;
        printed += text;
        if (printed.includes(ready)) resolve();
      };
      for (const stream of [child.stdout, child.stderr]) stream.on("data", read);
      closed.then(() => reject(new Error(`${program} did not start:\n${printed}`)), reject);
    });
    return () => {
      kill();
      return closed;
    };
  }

  let end = await start();
  return {
    url,
    async restart(whileDown) {
      await end();
      await whileDown?.();
      end = await start();
    },
    async stop() {
      await end();
      rmSync(options.cwd, { recursive: true, force: true });
    },
  };
}

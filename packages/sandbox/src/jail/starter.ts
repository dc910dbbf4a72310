// A jail takes longer to make than most programs take to run. So a program that is started for each move keeps one jail for its
// game, whose first process is `starter.pl`. That is in Perl, which every Debian has, and which can fork and make system calls.
//
// We send it a line of arguments. It forks, and the new process takes on a native bot's filter, says "ready", and waits for a line
// with its seed. When that process has ended, the starter tells its exit code. The program has no pipe to the starter.
import { openSync, readFileSync } from "node:fs";
import { PassThrough } from "node:stream";
import { SandboxError } from "../errors.ts";
import { STALL_MS } from "../limits.ts";
import { findProgram } from "./binaries.ts";
import { Child, describeExit } from "./child.ts";
import type { Command } from "./command.ts";
import { start } from "./jail.ts";
import { loadSeccomp } from "./libc.ts";
import { spawnedOf } from "./quick-spawn.ts";
import { filters, KILLED_EXIT_CODE } from "./seccomp.ts";

const SCRIPT = readFileSync(new URL("starter.pl", import.meta.url), "utf8");
const STREAMS = ["to child", "from child", "from child"] as const;

export class Starter {
  readonly #jail: Child;
  readonly #lines: AsyncIterator<string>;

  private constructor(jail: Child) {
    const lines = new PassThrough({ objectMode: true });
    jail.listen(
      100,
      (line) => lines.write(line),
      () => jail.kill(),
    );
    jail.exited.then(() => lines.end());
    this.#jail = jail;
    this.#lines = lines[Symbol.asyncIterator]();
  }

  /** Makes a jail in which `command` can be started, with `folder` as its working folder. */
  static async open(command: Command, folder: string): Promise<Starter> {
    const [prctl, filter] = [(await loadSeccomp()).numberOf("prctl"), await filters.native()];
    const argv = [findProgram("perl"), "-e", SCRIPT, `${prctl}`, filter.toString("hex"), folder] as const;
    const starter = new Starter(
      await start({ ...command, argv: [...argv, ...command.argv], filter: "starter" }),
    );
    await starter.#whenReady();
    return starter;
  }

  get pid(): Promise<number | undefined> {
    return this.#jail.pid;
  }

  /** The last program must have exited. This one begins when it has been sent a line with its seed. */
  async start(args: readonly string[]): Promise<Child> {
    const ownPid = await this.pid;
    this.#jail.write(`${args.map((text) => `${Buffer.from(text).toString("hex")},`).join("")}\n`);
    await this.#whenReady();
    const pid = Number(readFileSync(`/proc/${ownPid}/task/${ownPid}/children`, "latin1"));
    const pipes = STREAMS.map((direction, index) =>
      openSync(`/proc/${pid}/fd/${index}`, direction === "to child" ? "w" : "r"),
    );
    const ended = async () => ({
      exitCode: Number((await this.#lines.next()).value ?? KILLED_EXIT_CODE),
      signalCode: null,
    });
    return new Child(spawnedOf(pid, pipes, STREAMS, ended), Promise.resolve(pid));
  }

  /** Ends the jail, with whatever runs in it. */
  kill(): Promise<void> {
    return this.#jail.kill();
  }

  async #whenReady(): Promise<void> {
    const timer = setTimeout(() => this.kill(), STALL_MS);
    const { value } = await this.#lines.next();
    clearTimeout(timer);
    if (value === "ready") return;
    await this.kill();
    throw new SandboxError(`A bot's process didn't start (${describeExit(await this.#jail.exited)}).`);
  }
}

import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import type { Client } from "@hilltop/cli/remote/client";
import type { Stage } from "../stage.ts";
import { broken, requireEqual } from "./promises.ts";

type Role = "api" | "worker";

export interface Member {
  /** Also the `application_name` of its connections to Postgres. */
  name: string;
  role: Role;
  admin: Client;
  child: ChildProcess;
  log: string[];
}

/** The API and worker processes of one run, with all that they have printed. */
export class Cluster {
  readonly logs = new Map<string, string[]>();
  readonly #stage: Stage;
  readonly #members = new Set<Member>();
  readonly #starting: Promise<void>[] = [];
  readonly #onError: (error: Error) => void;

  constructor(stage: Stage, onError: (error: Error) => void) {
    this.#stage = stage;
    this.#onError = onError;
  }

  serving(role: Role): Member[] {
    return [...this.#members].filter((member) => member.role === role);
  }

  /** Starts a process in the background. */
  add(role: Role): void {
    this.#starting.push(this.#start(role).catch(this.#onError));
  }

  /** Waits for the processes that are starting. */
  async whole(): Promise<void> {
    await Promise.all(this.#starting);
  }

  async kill(member: Member): Promise<void> {
    await this.#end(member, "SIGKILL");
  }

  async drain(member: Member): Promise<void> {
    requireEqual("drain", `The exit code of ${member.name}`, await this.#end(member, "SIGTERM"), 0);
  }

  async drainAll(): Promise<void> {
    await Promise.all([...this.#members].map((member) => this.drain(member)));
  }

  async #start(role: Role): Promise<void> {
    const [name, log] = [`${role}-${this.logs.size + 1}`, [] as string[]];
    this.logs.set(name, log);
    const started = await this.#stage.start(role, { PGAPPNAME: name }, (line) => log.push(line));
    const member = { name, role, log, ...started };
    this.#members.add(member);
    member.child.on("close", (code, signal) => {
      if (!this.#members.delete(member)) return;
      this.#onError(
        broken("survival", `${name} ended with ${signal ?? code}:\n${log.slice(-20).join("\n")}`),
      );
    });
  }

  async #end(member: Member, signal: NodeJS.Signals): Promise<number | null> {
    this.#members.delete(member);
    const closed = once(member.child, "close");
    member.child.kill(signal);
    return (await closed)[0];
  }
}

import type { ChildProcess } from "node:child_process";

const STDERR_CHARS = 16 * 1024;

export interface Exit {
  /** The signal or the exit code, in words. */
  status: string;
  /** The start of what it wrote to standard error. */
  stderr: string;
}

/** A started command, jailed or not, that speaks lines. */
export class Child {
  /** The command's own process, rather than the jail's. Undefined if it never started. */
  readonly pid: Promise<number | undefined>;
  /** Resolves once the process is gone and all its lines have been delivered. */
  readonly exited: Promise<Exit>;
  readonly #process: ChildProcess;

  constructor(process: ChildProcess, pid: Promise<number | undefined>) {
    this.#process = process;
    this.pid = pid;
    let stderr = "";
    process.stderr?.setEncoding("utf8").on("data", (text: string) => {
      stderr = (stderr + text).slice(0, STDERR_CHARS);
    });
    process.stdin?.on("error", () => {}); // A write to a dead process: `exited` tells the story.
    this.exited = new Promise((resolve) => {
      process.on("error", (error) => resolve({ status: error.message, stderr }));
      process.on("close", (code, signal) => resolve({ status: signal ?? `exit code ${code}`, stderr }));
    });
  }

  send<Message>(message: Message): void {
    this.sendLine(JSON.stringify(message));
  }

  sendLine(text: string): void {
    this.#process.stdin?.write(`${text}\n`);
  }

  /** A line longer than `maxChars` ends the listening, with a call to `onOverflow`. */
  listen(maxChars: number, onLine: (line: string) => void, onOverflow: () => void): void {
    let partial = "";
    const onData = (text: string): void => {
      for (let start = 0; start < text.length; ) {
        const end = text.indexOf("\n", start);
        const line = partial + text.slice(start, end < 0 ? undefined : end);
        if (line.length > maxChars) {
          this.#process.stdout?.off("data", onData);
          onOverflow();
          return;
        }
        partial = end < 0 ? line : "";
        if (end < 0) return;
        start = end + 1;
        onLine(line);
      }
    };
    this.#process.stdout?.setEncoding("utf8").on("data", onData);
  }

  /** Signals the command rather than its jail, so that bubblewrap reaps it and no zombie is left. */
  async signal(name: NodeJS.Signals): Promise<void> {
    const pid = await this.pid;
    const isRunning = this.#process.exitCode === null && this.#process.signalCode === null;
    try {
      if (isRunning && pid !== undefined) process.kill(pid, name);
      else this.#process.kill(name);
    } catch {
      this.#process.kill(name);
    }
  }

  async kill(): Promise<void> {
    await this.signal("SIGKILL");
    await this.exited;
  }
}

export function describeExit({ status, stderr }: Exit): string {
  return stderr.trim() === "" ? status : `${status}: ${stderr.trim().slice(0, 1000)}`;
}

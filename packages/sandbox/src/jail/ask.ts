import { STALL_MS } from "../limits.ts";
import type { Exit } from "./child.ts";
import type { Command } from "./command.ts";
import { start } from "./jail.ts";

export interface Asked<Answer> {
  answer?: Answer;
  /** Why we ended it without an answer, if we did. */
  end?: "overflow" | "stall";
  exit: Exit;
}

/** Runs a command of ours that reads one message and writes one. */
export async function askOnce<Answer>(
  command: Command,
  question: unknown,
  maxChars: number,
): Promise<Asked<Answer>> {
  const child = await start(command);
  let result: Omit<Asked<Answer>, "exit"> | undefined;
  const finish = (first: typeof result): void => {
    result ??= first;
    child.kill();
  };
  child.listen(
    maxChars,
    (line) => finish({ answer: JSON.parse(line) }),
    () => finish({ end: "overflow" }),
  );
  child.send(question);
  const timer = setTimeout(() => finish({ end: "stall" }), STALL_MS + 4000 * (command.cpuSeconds ?? 0));
  const exit = await child.exited;
  clearTimeout(timer);
  return { ...result, exit };
}

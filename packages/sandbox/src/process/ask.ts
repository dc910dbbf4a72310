import { STALL_MS } from "../limits.ts";
import type { Exit } from "./child.ts";
import type { Command } from "./command.ts";
import { start } from "./jail.ts";

/** Runs a command of ours that reads one message and writes one. Without an answer, `exit` says why. */
export async function askOnce<Answer>(
  command: Command,
  question: unknown,
  maxChars: number,
): Promise<{ answer: Answer | undefined; exit: Exit }> {
  const child = await start(command);
  let answer: Answer | undefined;
  const onLine = (line: string): void => {
    answer = JSON.parse(line);
    child.kill();
  };
  child.listen(maxChars, onLine, () => child.kill());
  child.send(question);
  const timer = setTimeout(() => child.kill(), STALL_MS + 4000 * (command.cpuSeconds ?? 0));
  const exit = await child.exited;
  clearTimeout(timer);
  return { answer, exit };
}

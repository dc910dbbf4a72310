import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";

/** Asks on the terminal. What is typed for a secret isn't shown. */
export async function ask(question: string, { isSecret = false } = {}): Promise<string> {
  const output = isSecret ? new Writable({ write: (_text, _encoding, done) => done() }) : process.stderr;
  const lines = createInterface({ input: process.stdin, output, terminal: true });
  if (isSecret) process.stderr.write(question);
  try {
    return (await lines.question(question)).trim();
  } finally {
    lines.close();
    if (isSecret) process.stderr.write("\n");
  }
}

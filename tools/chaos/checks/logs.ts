import { z } from "zod";
import { broken } from "../promises.ts";

const Line = z.object({ level: z.number(), time: z.number(), msg: z.string() });

/** `secrets` are by what they are. Returns how many lines there were. */
export function checkLogs(
  logs: ReadonlyMap<string, readonly string[]>,
  secrets: Record<string, string>,
): number {
  for (const [name, lines] of logs) {
    if (lines.length === 0) throw broken("logs", `${name} logged nothing.`);
    for (const line of lines) {
      const leak = Object.entries(secrets).find(([, secret]) => line.includes(secret));
      if (leak) throw broken("logs", `${name} logged ${leak[0]}: ${line}`);
      if (!isStructured(line)) throw broken("logs", `${name} printed: ${line}`);
    }
  }
  return [...logs.values()].flat().length;
}

function isStructured(line: string): boolean {
  try {
    return Line.safeParse(JSON.parse(line)).success;
  } catch {
    return false;
  }
}

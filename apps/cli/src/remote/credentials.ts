import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { z } from "zod";

/** Tokens are kept by address, so that none is sent to another server. */
const Logins = z.object({ url: z.string().optional(), tokens: z.record(z.string(), z.string()) });
type Logins = z.infer<typeof Logins>;

export const credentialsFile = (): string =>
  join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "hilltop", "credentials.json");

export function readLogins(): Logins {
  const file = credentialsFile();
  if (!existsSync(file)) return { tokens: {} };
  const text = readFileSync(file, "utf8");
  try {
    return Logins.parse(JSON.parse(text));
  } catch {
    throw new Error(`${file} is damaged. Mend it, or delete it and log in again.`);
  }
}

export function writeLogins(logins: Logins): void {
  const file = credentialsFile();
  const draft = `${file}.${process.pid}`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(draft, `${JSON.stringify(logins, null, 2)}\n`, { mode: 0o600 });
  renameSync(draft, file);
}

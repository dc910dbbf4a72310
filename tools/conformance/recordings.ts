import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { gunzipSync } from "node:zlib";
import { z } from "zod";
import type { Case } from "./types.ts";

/** A case for each gzipped JSON file in a folder. */
export function recordingCases<Recording>(
  folder: string,
  schema: z.ZodType<Recording>,
  check: (recording: Recording) => void,
): Case[] {
  const files = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".json.gz")) : [];
  return files.sort().map((name) => ({
    name,
    check() {
      const { data, error } = schema.safeParse(
        JSON.parse(gunzipSync(readFileSync(join(folder, name))).toString()),
      );
      if (error) throw new Error(`it is malformed\n${z.prettifyError(error).slice(0, 500)}`);
      check(data);
    },
  }));
}

/** Names the first place at which two values differ. Numbers that aren't whole may be `tolerance` apart. */
export function requireSame(what: string, ours: unknown, recorded: unknown, tolerance = 0): void {
  if (isDeepStrictEqual(ours, recorded)) return;
  if (typeof ours === "number" && typeof recorded === "number" && Math.abs(ours - recorded) <= tolerance)
    return;
  if (ours instanceof Object && recorded instanceof Object) {
    for (const key of new Set([...Object.keys(ours), ...Object.keys(recorded)])) {
      requireSame(`${what}.${key}`, Reflect.get(ours, key), Reflect.get(recorded, key), tolerance);
    }
    return;
  }
  const show = (value: unknown): string => JSON.stringify(value)?.slice(0, 200) ?? "missing";
  throw new Error(`${what} is ${show(ours)}, and in the recording ${show(recorded)}`);
}

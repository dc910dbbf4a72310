import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PGlite, type PGliteOptions } from "@electric-sql/pglite";

/** Opens the database in a data folder that the caller has locked, or in memory. Makes it if it is missing. */
export async function openDatabase(dataDir?: string, template?: Uint8Array): Promise<PGlite> {
  const loadDataDir = template && new Blob([template as Uint8Array<ArrayBuffer>]);
  if (dataDir === undefined) return start({ loadDataDir });

  const folder = join(dataDir, "postgres");
  // It exists for as long as the folder may be half made, and so holds nothing worth keeping.
  const unfinished = join(dataDir, "postgres.unfinished");
  if (existsSync(folder) && !existsSync(unfinished)) {
    // Left by a kill, perhaps half written. Our lock does its job.
    rmSync(join(folder, "postmaster.pid"), { force: true });
    return start({ dataDir: folder });
  }
  writeFileSync(unfinished, "");
  rmSync(folder, { recursive: true, force: true });
  const database = await start({ dataDir: folder, loadDataDir });
  rmSync(unfinished);
  return database;
}

async function start(options: PGliteOptions): Promise<PGlite> {
  // PGlite's own error names no cause; Postgres's log does.
  let complaint: string | undefined;
  const onStderr = (line: string): boolean => {
    complaint = /(?:FATAL|PANIC): +(.*)/.exec(line)?.[1] ?? complaint;
    return false;
  };
  try {
    return await PGlite.create({ ...options, onStderr });
  } catch (error) {
    const cause = complaint ?? (error as Error).message;
    throw new Error(`Could not open the embedded database in ${options.dataDir ?? "memory"}: ${cause}`);
  }
}

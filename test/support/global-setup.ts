import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { migrate } from "@hilltop/store";
import { startEmbeddedDatabase } from "@hilltop/store/embedded/index";
import { ensureSite } from "../../apps/cli/src/server/site.ts";

/** Builds the site once, and makes the dump that each test's embedded database starts from. Real servers need none. */
export async function setup(project) {
  const startsServers = (path) =>
    ["test", "apps"].some((folder) => path.startsWith(join(project.config.root, folder)));
  if (!project.vitest.state.getPaths().some(startsServers)) return;
  await ensureSite();
  if (process.env.TEST_DATABASE_URL) return;
  const folder = mkdtempSync(join(tmpdir(), "hilltop-test-"));
  const database = await startEmbeddedDatabase();
  await migrate(database.url);
  writeFileSync(join(folder, "template"), await database.dump());
  await database.close();
  project.provide("template", join(folder, "template"));
  return () => rmSync(folder, { recursive: true });
}

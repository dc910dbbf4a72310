import { execFile } from "node:child_process";
import { existsSync, globSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const ROOT = fileURLToPath(new URL("../../../../", import.meta.url));
const WEB = join(ROOT, "apps/web");
const VITE = join(ROOT, "node_modules/vite/bin/vite.js");
const SOURCES = [
  "apps/web/{index.html,public/*,src/**}",
  "packages/contract/src/*",
  "docs/**/*.*",
  "package-lock.json",
];

/**
 * The folder of the built site. In a checkout it is built first, if a source is newer. Where there is neither
 * a build nor the means to make one, the API runs without a site.
 */
export async function ensureSite(): Promise<string | undefined> {
  const folder = join(WEB, "dist");
  const page = join(folder, "index.html");
  const builtAt = statSync(page, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const isNewer = (path: string): boolean => statSync(join(ROOT, path)).mtimeMs > builtAt;
  if (existsSync(VITE) && globSync(SOURCES, { cwd: ROOT }).some(isNewer)) {
    const env = { ...process.env, NODE_ENV: "production" };
    await promisify(execFile)(process.execPath, [VITE, "build", "--logLevel", "error"], {
      cwd: WEB,
      env,
    }).catch((error: Error) => console.error(`Could not build the site: ${error.message}`));
  }
  return existsSync(page) ? folder : undefined;
}

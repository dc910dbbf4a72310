import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";

/**
 * Installs a checkout's dependencies when they are missing or older than the lock file.
 * An installed package has no lock file, and needs nothing.
 * @param {string} root
 */
export function installIfNeeded(root) {
  const lockFile = join(root, "package-lock.json");
  const receipt = join(root, "node_modules", ".package-lock.json");
  if (!existsSync(lockFile)) return;
  // npm writes both files in one install, in either order.
  if (existsSync(receipt) && statSync(receipt).mtimeMs > statSync(lockFile).mtimeMs - 5000) return;

  console.error("Installing dependencies…");
  // Every native part comes prebuilt, and the server builds the site when it needs one.
  const args = ["ci", "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund", "--loglevel=error"];
  const { status, error } = spawnSync("npm", args, { cwd: root, stdio: ["ignore", 2, 2] });
  if (status !== 0) {
    console.error(`Could not install the dependencies: ${error?.message ?? "npm ci failed"}.`);
    process.exit(1);
  }
}

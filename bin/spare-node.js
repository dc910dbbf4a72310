// A Node to run on when the host's own is too old or too new. It is not a dependency, because npm would then put it
// on the path of every script, ours and those of a project that installs Hilltop.
import { spawnSync } from "node:child_process";
import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  mkdirSync,
  mkdtempSync,
  renameSync,
  rmSync,
} from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The majors that isolated-vm ships binaries for. */
const SUPPORTED_MAJORS = [24, 26];
const VERSION = "24.23.0";
const PACKAGE = `node-${process.platform === "darwin" ? "bin-" : ""}${process.platform}-${process.arch}`;

export const isNodeSupported = SUPPORTED_MAJORS.includes(Number.parseInt(process.versions.node, 10));

/** The path of the spare Node. The first call fetches it from npm's registry. */
export function spareNode() {
  const besideHilltop = fileURLToPath(new URL("../.node", import.meta.url));
  const inCache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "hilltop-node");
  const name = `${PACKAGE}-${VERSION}`;
  const [own, cached] = [join(besideHilltop, name), join(inCache, name)];
  if (existsSync(own)) return own;
  if (existsSync(cached)) return cached;
  return canWrite(besideHilltop) ? fetchNode(besideHilltop, own) : fetchNode(inCache, cached);
}

/** @param {string} folder */
function canWrite(folder) {
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} folder
 * @param {string} path where in that folder the program goes
 */
function fetchNode(folder, path) {
  console.error(`This is Node ${process.version}, so Hilltop is fetching Node ${VERSION} for itself…`);
  mkdirSync(folder, { recursive: true });
  const draft = mkdtempSync(join(folder, "draft-"));
  try {
    // npm passes its own options to its scripts, and these undo those that would send the package elsewhere or nowhere.
    const plain = [
      "--global=false",
      "--location=project",
      "--dry-run=false",
      "--no-package-lock",
      "--no-save",
    ];
    const quiet = ["--ignore-scripts", "--no-bin-links", "--no-audit", "--no-fund", "--loglevel=error"];
    const args = [
      "install",
      "--prefix",
      draft,
      ...plain,
      ...quiet,
      "--prefer-offline",
      `${PACKAGE}@${VERSION}`,
    ];
    if (spawnSync("npm", args, { cwd: draft, stdio: ["ignore", "ignore", 2] }).status !== 0) {
      throw new Error(
        `Hilltop needs Node ${SUPPORTED_MAJORS.join(" or ")}, and could not fetch one. Install Node 24 and run this again.`,
      );
    }
    // The program appears in one step, so that a second process never finds half of it.
    renameSync(join(draft, "node_modules", PACKAGE, "bin", "node"), path);
    chmodSync(path, 0o755);
    return path;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

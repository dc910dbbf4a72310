// npm runs this when it installs Hilltop, before the install scripts of its dependencies. isolated-vm's script looks for
// a binary that fits the Node that runs it, and fails under an unsupported one. So that script alone gets the spare Node.
// In a checkout this runs too late, and there `allowScripts` in package.json skips that script.
import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { isNodeSupported, spareNode } from "./spare-node.js";

const isInstalledPackage = fileURLToPath(import.meta.url)
  .split(sep)
  .includes("node_modules");

if (isInstalledPackage && !isNodeSupported) {
  const addon = dirname(createRequire(import.meta.url).resolve("isolated-vm/package.json"));
  const link = join(addon, "node_modules", ".bin", "node");
  mkdirSync(dirname(link), { recursive: true });
  rmSync(link, { force: true });
  symlinkSync(spareNode(), link);
}

import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The Java files in a folder of ours, which need not exist, by their paths within it. */
export async function readSources(url: URL): Promise<[path: string, content: Buffer][]> {
  const folder = fileURLToPath(url);
  const paths = existsSync(folder) ? await readdir(folder, { recursive: true }) : [];
  const sources = paths.filter((path) => path.endsWith(".java")).sort();
  return Promise.all(sources.map(async (path) => [path, await readFile(join(folder, path))]));
}

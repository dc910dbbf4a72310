import { posix } from "node:path";

/**
 * A repository often keeps earlier versions of its bot, each in a folder with an entry file of the same name.
 * These are the paths outside those folders.
 */
export function withoutOtherCopies(entry: string, paths: readonly string[]): string[] {
  const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
  const copies = paths
    .filter((path) => posix.basename(path) === posix.basename(entry))
    .map(folderOf)
    .filter((folder) => !entry.startsWith(folder));
  return paths.filter((path) => !copies.some((folder) => path.startsWith(folder)));
}

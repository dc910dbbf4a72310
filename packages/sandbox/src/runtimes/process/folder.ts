// A native bot's working folder, on its way into a jail.
import { chmod, mkdir, writeFile } from "node:fs/promises";
import { posix } from "node:path";
import pMap from "p-map";
import { foldersAbove } from "../../jail/bubblewrap.ts";
import { HOME } from "./recipe.ts";

/** No bot has run in the jail yet, so no link can lead elsewhere. The bot's user may not be ours. */
export async function putFolder(pid: number, files: ReadonlyMap<string, Uint8Array>): Promise<void> {
  const home = `/proc/${pid}/root${HOME}`;
  for (const path of ["", ...foldersAbove(files.keys())]) {
    await mkdir(posix.join(home, path));
    await chmod(posix.join(home, path), 0o777);
  }
  const put = async ([path, bytes]: [string, Uint8Array]): Promise<void> => {
    await writeFile(posix.join(home, path), bytes);
    await chmod(posix.join(home, path), 0o777);
  };
  await pMap(files, put, { concurrency: 4 });
}

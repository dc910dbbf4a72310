// A jail's private /tmp is memory, so it must have a size.
import pMemoize from "p-memoize";
import { askTool, findProgram } from "./binaries.ts";

export interface Scratch {
  /** A command that must run bubblewrap, if one must. */
  wrapper: string[];
  /** Options for bubblewrap. */
  options: string[];
}

const knowsSize = pMemoize(async (bwrap: string) => (await askTool(bwrap, "--help")).includes("--size"));

/** Any folder that every Linux has would do, since the mount on it is seen by this jail alone. */
const MOUNT_POINT = "/dev/shm";

export async function scratchOf(bwrap: string, bytes: number, isRoot: boolean): Promise<Scratch> {
  if (await knowsSize(bwrap)) {
    return { wrapper: [], options: ["--perms", "1777", "--size", `${bytes}`, "--tmpfs", "/tmp"] };
  }
  // Bubblewrap before 0.7, which Ubuntu 22.04 has, can't size a file system. So we mount one first, in a namespace.
  const mount = `"$0" -n -t tmpfs -o size=${bytes},mode=1777 tmpfs ${MOUNT_POINT} && exec "$@"`;
  const unshare = [findProgram("unshare"), "--mount", ...(isRoot ? [] : ["--map-root-user"])];
  return {
    wrapper: [...unshare, "/bin/sh", "-c", mount, findProgram("mount")],
    options: ["--bind", MOUNT_POINT, "/tmp"],
  };
}

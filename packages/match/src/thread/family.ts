// A referee that waits in `execSync` blocks its thread, which then can't be stopped until that process has ended. Node
// doesn't tell us of such a process, but Linux lists each thread's children.
import { readdir, readFile } from "node:fs/promises";

/** The processes that the thread with this folder under /proc has started, and all that those have started. */
export async function familyOf(threadFolder: string): Promise<number[]> {
  const listed = await readFile(`${threadFolder}/children`, "utf8").catch(() => "");
  const families = (listed.match(/\d+/g) ?? []).map(async (pid) => {
    const threads = await readdir(`/proc/${pid}/task`).catch(() => []);
    const below = await Promise.all(threads.map((thread) => familyOf(`/proc/${pid}/task/${thread}`)));
    return [Number(pid), ...below.flat()];
  });
  return (await Promise.all(families)).flat();
}

/** Kills each process, and the group that it leads if there is one. */
export function killAll(pids: readonly number[]): void {
  for (const target of pids.flatMap((pid) => [-pid, pid])) {
    try {
      process.kill(target, "SIGKILL");
    } catch {
      // It has ended already, or leads no group.
    }
  }
}

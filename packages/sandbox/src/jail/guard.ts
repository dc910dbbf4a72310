import { spawn } from "node:child_process";
import type { Child } from "./child.ts";

/**
 * Ties a child's life to ours. A looping bot never notices that we are gone, but this shell does: its
 * input ends when we die, however we die, and it then kills the child's process group.
 */
export async function guard(child: Child): Promise<Child> {
  const pid = await child.pid;
  if (pid === undefined) return child;
  const shell = spawn("/bin/sh", ["-c", 'read _; kill -s KILL -- "-$0"', `${pid}`], {
    env: {},
    cwd: "/",
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  shell.on("error", () => child.kill());
  child.exited.then(() => shell.kill("SIGKILL"));
  return child;
}

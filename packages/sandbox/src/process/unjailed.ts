import { spawn } from "node:child_process";
import { STACK_KB } from "../limits.ts";
import { Child } from "./child.ts";
import { type Command, environmentOf } from "./command.ts";

export function startUnjailed(command: Command): Child {
  const caps = ["-c 0", `-s ${STACK_KB}`, `-d ${command.dataMb * 1024}`];
  if (command.cpuSeconds) caps.push(`-t ${command.cpuSeconds}`);
  const script = `${caps.map((cap) => `ulimit ${cap} 2>/dev/null;`).join(" ")} exec "$@"`;
  const options = { env: environmentOf(command), cwd: "/", detached: true };
  const process = spawn("/bin/sh", ["-c", script, "sh", ...command.argv], options);
  const child = new Child(process, Promise.resolve(process.pid));
  if (process.pid === undefined) return child;

  // A looping bot never notices that we are gone. This guard does: its input ends when we die, however we
  // die, and it then kills the child's process group.
  const guard = spawn("/bin/sh", ["-c", 'read _; kill -s KILL -- "-$0"', `${process.pid}`], {
    ...options,
    stdio: ["pipe", "ignore", "ignore"],
  });
  guard.on("error", () => child.kill());
  process.on("exit", () => guard.stdin?.destroy());
  return child;
}

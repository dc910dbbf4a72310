// The jailed process that runs a compiler. The upload never touches the host's disk.
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { receive, send } from "../jail/pipe.ts";
import { BUILD_OUTPUT_CHARS } from "../limits.ts";
import type { Job, Report } from "./job.ts";

const cwd = "/tmp/bot";

function run({ files, steps, product, productBytes }: Job): Report {
  for (const [path, base64] of files) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), Buffer.from(base64, "base64"));
  }
  for (const [command, ...args] of steps) {
    // A compiler that prints more than the buffer holds is stopped there.
    const { status, signal, error, stdout, stderr } = spawnSync(command, args, {
      cwd,
      maxBuffer: 64 * BUILD_OUTPUT_CHARS,
    });
    if (error && !stderr) throw error;
    if (status !== 0) {
      return {
        type: "failed",
        output: `${stderr}${stdout}`.slice(0, 4 * BUILD_OUTPUT_CHARS),
        signal: error ? null : signal,
      };
    }
  }
  const paths = statSync(product).isFile()
    ? [product]
    : readdirSync(product, { recursive: true, encoding: "utf8" })
        .map((path) => join(product, path))
        .filter((path) => statSync(path).isFile());
  if (paths.reduce((bytes, path) => bytes + statSync(path).size, 0) > productBytes)
    return { type: "too-large" };
  return {
    type: "built",
    files: paths.map((path) => [relative(product, path), readFileSync(path, "base64")]),
  };
}

const job = receive<Job>();
if (job) send<Report>(run(job));

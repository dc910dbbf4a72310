import { isUtf8 } from "node:buffer";
import type { Bot, Status, User, VersionWithFiles } from "@hilltop/contract";
import type { BotRow } from "@hilltop/store";
import { owns } from "../plugins/auth.ts";

export function showBot(row: BotRow, user: User | null): Bot {
  const { problem } = row;
  return {
    ...row,
    status: statusOf(row),
    rankedVersion: row.banReason !== null || row.withdrawnAt ? null : row.rankedVersion,
    problem: problem && !owns(user, row) ? { ...problem, stack: undefined, output: undefined } : problem,
    submittedAt: row.submittedAt.toISOString(),
  };
}

function statusOf({ status, banReason, withdrawnAt }: BotRow): Status {
  if (status === "replaced") return status;
  if (banReason !== null) return "banned";
  return withdrawnAt ? "withdrawn" : status;
}

export function showFiles(
  all: ReadonlyMap<string, Uint8Array>,
): Pick<VersionWithFiles, "files" | "binaryFiles"> {
  const isText = ([path, content]: [string, Uint8Array]): boolean =>
    isUtf8(content) && !path.endsWith(".wasm");
  const as = (encoding: BufferEncoding, files: [string, Uint8Array][]) =>
    Object.fromEntries(files.map(([path, content]) => [path, Buffer.from(content).toString(encoding)]));
  return {
    files: as("utf8", [...all].filter(isText)),
    binaryFiles: as(
      "base64",
      [...all].filter((file) => !isText(file)),
    ),
  };
}

import { isUtf8 } from "node:buffer";
import type { Bot, Status, User, VersionWithFiles } from "@hilltop/contract";
import { languageOfFile } from "@hilltop/sandbox";
import type { BotRow } from "@hilltop/store";
import { owns } from "../plugins/auth.ts";

const NOT_BOOKED = { matchesDone: 0, matchesTotal: 0, score: null, rank: null, waitingFor: null };

export function showBot(row: BotRow, user: User | null): Bot {
  const [{ problem }, status] = [row, statusOf(row)];
  return {
    ...row,
    status,
    reference: row.isReference,
    provisional: status === "playing" ? (row.provisional ?? NOT_BOOKED) : null,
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
    isUtf8(content) && !languageOfFile(path, content)?.magic;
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

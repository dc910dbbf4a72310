import type { Bot, Status, User } from "@hilltop/contract";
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

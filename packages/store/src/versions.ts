import type { Problem } from "@hilltop/contract";
import type { Tx } from "./db/connect.ts";
import type { VersionStatus } from "./db/tables.ts";

export async function setVersionStatus(
  tx: Tx,
  versionId: number,
  status: VersionStatus,
  problem: Problem | null = null,
): Promise<void> {
  await tx
    .updateTable("versions")
    .set({ status, problem: problem && JSON.stringify(problem) })
    .where("id", "=", versionId)
    .execute();
}

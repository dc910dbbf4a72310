// What `backup` and `restore` share.
import type { Counts } from "@hilltop/store/backup/index";
import { startEmbeddedDatabase } from "@hilltop/store/embedded/index";

/** Works on the database at `url`, or else starts the embedded one for as long as it takes. */
export async function withDatabase<Result>(
  url: string | undefined,
  dataDir: string,
  work: (url: string) => Promise<Result>,
): Promise<Result> {
  if (url) {
    return work(url).catch((error: NodeJS.ErrnoException) => {
      // A host with several addresses fails with no message.
      const isUnreachable =
        error.name === "AggregateError" || /^(connect|getaddrinfo)$/.test(`${error.syscall}`);
      throw isUnreachable ? new Error(`Could not open the database: ${error.message || error.code}`) : error;
    });
  }
  const embedded = await startEmbeddedDatabase({ dataDir });
  return work(embedded.url).finally(() => embedded.close());
}

export function describeCounts(counts: Counts): string {
  return ["arenas", "bots", "matches"].map((table) => `${table} ${counts.get(table)}`).join(", ");
}

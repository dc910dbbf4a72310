import type { Arena } from "@hilltop/contract";
import { UsageError } from "../exit.ts";
import { boardPath, readBoard } from "../remote/arena.ts";
import { arenaPath, connect, type RemoteOptions } from "../remote/client.ts";
import { describeBoard, report } from "../terminal/output.ts";

interface Options extends RemoteOptions {
  role?: string;
  revision?: number;
  format?: "csv" | "markdown";
}

export async function leaderboard(slug: string, options: Options): Promise<void> {
  const client = connect(options, { needsToken: false });
  const arena = await client.get<Arena>(arenaPath(slug));
  const roles = options.role ? [options.role] : arena.roles;
  // One revision for every role, even if the next comes in between.
  const revision = String(options.revision ?? arena.revision);
  const { format } = options;
  if (format) {
    if (format === "csv" && roles.length > 1)
      throw new UsageError(`CSV needs a --role: ${roles.join(" or ")}.`);
    const query = new URLSearchParams({ format, revision });
    const tables = roles.map(async (role) => {
      const text = await client.text(`${boardPath(slug, role)}?${query}`);
      return (roles.length > 1 ? `## ${role}\n\n` : "") + text.replaceAll("\r\n", "\n").trimEnd();
    });
    return report(options, null, await Promise.all(tables));
  }

  const leaderboards = await Promise.all(roles.map((role) => readBoard(client, slug, role, { revision })));
  const state = leaderboards[0]?.final ? " (final)" : arena.settled ? "" : " (matches are being played)";
  report(options, { leaderboards }, [
    `${arena.title}, revision ${revision}${state}`,
    ...leaderboards.map(describeBoard),
  ]);
}

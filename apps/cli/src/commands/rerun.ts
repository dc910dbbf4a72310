import type { Arena, Tournament } from "@hilltop/contract";
import { readBoards, waitFor } from "../remote/arena.ts";
import { arenaPath, connect, type RemoteOptions } from "../remote/client.ts";
import { count, describeBoard, report } from "../terminal/output.ts";

interface Options extends RemoteOptions {
  seed?: string;
  wait: boolean;
}

export async function rerun(slug: string, options: Options): Promise<void> {
  const client = connect(options);
  const { id } = await client.post<{ id: string }>(`${arenaPath(slug)}/tournaments`, { seed: options.seed });
  const read = () => client.get<Tournament>(`/v1/tournaments/${id}`);
  if (!options.wait) return report(options, { tournament: await read() }, [`Started the rerun ${id}.`]);

  await waitFor(client, slug, async () => {
    const { live, status } = await read();
    return live || status === "cancelled";
  });
  const tournament = await read();
  if (tournament.status === "cancelled") throw new Error("The rerun was cancelled.");
  const leaderboards = await readBoards(client, await client.get<Arena>(arenaPath(slug)));
  report(options, { tournament, leaderboards }, [
    `The rerun is live, after ${count(tournament.matchesDone, "match", "matches")}.`,
    ...leaderboards.map(describeBoard),
  ]);
}

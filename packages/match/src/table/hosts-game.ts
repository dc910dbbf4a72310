// A host's game in a table. What its referee starts is killed when that game ends.
import { readdirSync } from "node:fs";
import type { Game } from "@hilltop/games";
import { completeGame } from "@hilltop/games/own/complete";
import { attempt, readStat } from "@hilltop/sandbox/jail/meter";
import pMemoize from "p-memoize";

/** The other processes in the table's group. Where there is no /proc we see none, and they last as long as the table. */
const strays = (): number[] =>
  (attempt(() => readdirSync("/proc")) ?? [])
    .map(Number)
    .filter(
      (id) => id && id !== process.pid && attempt(() => readStat(`/proc/${id}/stat`).group) === process.pid,
    );

let loads = 0;

async function load(href: string, folder: string): Promise<Game> {
  const module = new URL(href);
  const exported = await import(`${href}#${loads++}`);
  return completeGame(exported.default, {
    module,
    folder: new URL(folder),
    drawing: exported.draw && module,
  });
}

export const loadHostsGame = pMemoize(async (href: string, folder: string): Promise<Game> => {
  let game = await load(href, folder);
  const referee: Game["referee"] = async (table) => {
    // These are the table's own tools, and what the module started as it loaded, which serves all games.
    const lasting = new Set(strays());
    try {
      return await game.referee(table);
    } finally {
      const left = strays().filter((id) => !lasting.has(id));
      for (const id of left) attempt(() => process.kill(id, "SIGKILL"));
      // The referee may count on such a process in its next game, so it starts afresh.
      if (left.length > 0) game = await load(href, folder);
    }
  };
  return game.pure ? game : { ...game, referee };
});

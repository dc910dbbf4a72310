// Plays a whole tournament of made-up games, for tests of formats and rankings.
import { makeRandom } from "@hilltop/games/random";
import type { Ranking } from "@hilltop/ranking";
import { advance } from "./advance.ts";
import type { Contest, Figures } from "./format.ts";
import { MemoryLedger } from "./memory-ledger.ts";
import { formatOf } from "./registry.ts";

interface Simulation<Bot> extends Pick<Contest, "seats"> {
  format: string;
  ranking: Ranking;
  bots: readonly Bot[];
  seed: string;
  gamesPerMatch: number;
}

/** `scoresOf` gives one game's scores by seat, and its `game` names that game's seed. Resolves to the figures by name. */
export async function playOut<Bot extends { name: string; isReference?: boolean }>(
  { bots, seed, gamesPerMatch, ranking, seats, ...choice }: Simulation<Bot>,
  scoresOf: (table: Bot[], game: string) => number[],
): Promise<Map<string, Figures>> {
  const format = formatOf(choice);
  const ledger = new MemoryLedger(
    bots.map((bot, id) => ({ ...bot, id, botId: bot.name, ownerId: bot.name, role: "player" })),
    {
      ...{ seats, minBots: 2, roles: [{ id: "player", better: "higher" }], sharesSeeds: format.sharesSeeds },
      settings: { gamesPerMatch, gamesPerBot: null, ranking },
      random: (purpose) => makeRandom(`${seed} ${purpose}`),
    },
  );
  for (;;) {
    const { figures } = await advance(format, ledger);
    const open = ledger.matches.filter(({ results }) => !results);
    if (open.length === 0) return new Map([...figures].map(([id, own]) => [bots[id]?.name ?? "", own]));
    for (const match of open) {
      const table = match.versionIds.map((id) => bots[id] as Bot);
      const games = Array.from({ length: gamesPerMatch }, (_, game) =>
        scoresOf(table, `${match.number} ${game}`),
      );
      match.results = table.map((_, seat) =>
        games.map((scores) => {
          const score = scores[seat] as number;
          const rank = 1 + scores.filter((other) => other > score).length;
          return { score, rank, tiebreak: null, fault: null, isForfeit: false, isUnscored: false };
        }),
      );
    }
  }
}

import { defineGame, IllegalMove, z } from "hilltop/game";

// Each round both players bid some of their coins, and the higher bid takes a point. Make it your own.
export default defineGame({
  id: "skeleton",
  title: "Skeleton",
  summary: "Bid coins for points.",
  // Or "melee" for all bots in one game, "panel", "ladder" or "solo".
  format: "round-robin",
  roles: [{ id: "player", better: "higher" }],
  options: z.strictObject({ rounds: z.int().min(1).max(1000).default(10) }),

  // Take all chance from `random`, so that a seed always gives the same game.
  async referee({ seats, options, random, replay }) {
    const purse = random.int(50, 100);
    const players = seats.map((seat) => ({ seat, coins: purse, score: 0 }));
    replay.setup = { purse };
    for (let round = 1; round <= options.rounds; round++) {
      const bids = await Promise.all(
        players.map(({ seat, coins }) => seat.ask({ round, coins }, (answer) => readBid(answer, coins))),
      );
      replay.moves.push(bids);
      for (const [index, player] of players.entries()) {
        const bid = bids[index] ?? 0;
        player.coins -= bid;
        if (bid > Math.min(...bids)) player.score++;
      }
    }
    return { scores: players.map(({ score }) => score), reason: "The last round has been played." };
  },
});

/** A bot may answer anything at all, so check it here. */
function readBid(answer: unknown, coins: number): number {
  if (typeof answer === "number" && Number.isInteger(answer) && answer >= 0 && answer <= coins) return answer;
  throw new IllegalMove(`A bid is a whole number from 0 to ${coins}.`);
}

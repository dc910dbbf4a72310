import { type Draw, defineGame, gridFilm, IllegalMove, z } from "hilltop/game";

const ROOMS = 10;

// A hundred copies of one bot must spread evenly over ten rooms. They can't talk, and each sees only how full its own
// room was. The score is the mean number of copies in the fullest room.
export default defineGame({
  id: "spread-out",
  title: "Spread out",
  summary: "Copies of your bot share out ten rooms without a word.",
  format: "solo",
  roles: [{ id: "swarm", better: "lower" }],
  maxCopies: 100,
  defaults: { gamesPerMatch: 3, gameCpuMs: 20_000 },
  options: z.strictObject({
    copies: z.int().min(1).max(100).default(100),
    rounds: z.int().min(1).max(2000).default(50),
  }),

  async referee({ seats, options, replay }) {
    const copies = seats.flatMap((seat) => Array.from({ length: options.copies }, () => seat.spawn()));
    let [counts, rooms, total]: [number[], number[], number] = [[], [], 0];
    for (let round = 1; round <= options.rounds; round++) {
      const crowdOf = (index: number) => counts[rooms[index] ?? -1] ?? null;
      // Asked at once, the questions go to the bot in one message.
      rooms = await Promise.all(
        copies.map((copy, index) =>
          copy.ask({ round, rooms: ROOMS, copies: copies.length, crowd: crowdOf(index) }, readRoom),
        ),
      );
      counts = Array.from({ length: ROOMS }, (_, room) => rooms.filter((each) => each === room).length);
      replay.moves.push(counts);
      total += Math.max(...counts);
    }
    return {
      scores: [total / options.rounds],
      reason: "That is the mean number of copies in the fullest room.",
    };
  },
});

function readRoom(answer: unknown): number {
  if (typeof answer === "number" && Number.isInteger(answer) && answer >= 0 && answer < ROOMS) return answer;
  throw new IllegalMove(`A room is a whole number from 0 to ${ROOMS - 1}.`);
}

// A column for each room, with a disc for every three copies and their number below.
export const draw: Draw = ({ moves }) => {
  const countsAt = (move: number) => (moves[move - 1] ?? []) as number[];
  return gridFilm({
    columns: ROOMS,
    rows: 8,
    squareAt(x, y, move) {
      const count = countsAt(move)[x] ?? 0;
      return y === 7 ? { fill: "ground", text: count } : { disc: count > 3 * (6 - y) ? "seat0" : undefined };
    },
    caption: (move) =>
      move === 0
        ? "The rooms are empty."
        : `Round ${move}: the fullest room has ${Math.max(...countsAt(move))}.`,
  });
};

import { type Draw, defineGame, gridFilm, IllegalMove } from "hilltop/game";

const ROUNDS = 30;
const MOVES = ["L", "S", "D"];

/** The moves so far: the seat's own, and then its opponent's. */
type View = [own: string, other: string];

// A contest in the style of Code Golf's: each bot is a program that is started for every move, and gets the history as its argument.
export default defineGame({
  id: "standoff",
  title: "Standoff",
  summary: "Load, shoot or duck. A loaded shot wins, unless the other ducks or shoots too.",
  format: "round-robin",
  roles: [{ id: "player", better: "higher" }],
  seats: () => ["player", "player"],
  defaults: { gamesPerMatch: 4, moveCpuMs: 1000 },
  protocol: {
    eachMove: (view: View) => ({ args: [view.join(",")] }),
    read: (text) => text.trim(),
  },

  async referee({ seats, replay }) {
    const players = seats.map((seat) => ({ seat, history: "", shells: 0 }));
    for (let round = 0; round < ROUNDS; round++) {
      const moves = await Promise.all(
        players.map(({ seat, history }, index) =>
          seat.ask([history, players[1 - index]?.history ?? ""], readMove),
        ),
      );
      replay.moves.push(moves);
      const fires = players.map(({ shells }, index) => moves[index] === "S" && shells > 0);
      const scores = fires.map((fired, index) =>
        Number(fired && !fires[1 - index] && moves[1 - index] !== "D"),
      );
      if (scores.includes(1))
        return { scores, reason: `{${scores.indexOf(1)}} has shot {${scores.indexOf(0)}}.` };
      for (const [index, player] of players.entries()) {
        player.history += moves[index];
        player.shells += Number(moves[index] === "L") - Number(fires[index]);
      }
    }
    return { scores: [0.5, 0.5], reason: `Both still stand after ${ROUNDS} rounds.` };
  },
});

function readMove(answer: unknown): string {
  if (typeof answer === "string" && MOVES.includes(answer)) return answer;
  throw new IllegalMove("A move is L to load, S to shoot or D to duck.");
}

const DEEDS: Record<string, string> = { L: "loads", S: "pulls the trigger", D: "ducks" };

// Ten rounds to a line, with a row for each bot.
export const draw: Draw = (replay, names, colours) => {
  const moves = replay.moves as string[][];
  return gridFilm({
    columns: 10,
    rows: 8,
    squareAt(x, y, move) {
      const [round, seat] = [10 * Math.floor(y / 3) + x, y % 3];
      if (seat === 2) return { fill: "ground", text: "" };
      return round < move ? { disc: colours[seat], text: moves[round]?.[seat] } : undefined;
    },
    caption: (move) =>
      moves[move - 1]?.map((own, seat) => `${names[seat]} ${DEEDS[own]}.`).join(" ") ??
      "Neither has loaded yet.",
  });
};

import { type Draw, defineGame, faultOf, gridFilm, IllegalMove } from "hilltop/game";

const [STRENGTH, PULLS] = [100, 10];

// Two teams pull a rope ten times. The winners score 100 each, and everyone keeps the strength that they have saved,
// so each would like its team-mates to do the pulling.
export default defineGame({
  id: "tug-of-war",
  title: "Tug of war",
  summary: "Pull for your team, or save your strength.",
  format: "melee",
  roles: [{ id: "puller", better: "higher" }],
  rulesVersion: 2,
  minBots: 4,
  // Two equal teams of up to four. Seats are drawn by lot for each game, so the teams change too.
  seats: (_options, { entrants }) =>
    Array.from({ length: Math.min(8, entrants - (entrants % 2)) }, (_, seat) => ({
      role: "puller",
      team: seat % 2 === 0 ? "red" : "blue",
    })),

  async referee({ seats, replay }) {
    const pullers = seats.map((seat) => ({ seat, strength: STRENGTH, side: seat.team === "red" ? 1 : -1 }));
    let rope = 0;
    for (let pull = 1; pull <= PULLS; pull++) {
      const efforts = await Promise.all(
        pullers.map(({ seat, strength, side }) => {
          const mates = seats.flatMap((other) =>
            other.team === seat.team && other !== seat ? other.bot.name : [],
          );
          const view = { pull, strength, lead: side * rope, mates };
          return seat.ask(view, (answer) => readEffort(answer, strength)).catch(faultOf);
        }),
      );
      for (const [index, puller] of pullers.entries()) {
        const effort = efforts[index];
        // A bot with a fault lets go of the rope, and the game goes on.
        puller.strength = typeof effort === "number" ? puller.strength - effort : 0;
        rope += typeof effort === "number" ? puller.side * effort : 0;
      }
      replay.moves.push({ rope, strengths: pullers.map(({ strength }) => strength) });
    }
    return {
      scores: pullers.map(({ strength, side }) => strength + (side * rope > 0 ? 100 : 0)),
      // A loser who has saved all may outscore a winner, so places go by the rope.
      ranks: pullers.map(({ side }) => (side * rope < 0 ? 1 + seats.length / 2 : 1)),
      reason:
        rope === 0
          ? "The rope has not moved."
          : `The rope ends ${Math.abs(rope)} toward the ${rope > 0 ? "red" : "blue"} side.`,
    };
  },
});

function readEffort(answer: unknown, strength: number): number {
  if (typeof answer === "number" && Number.isInteger(answer) && answer >= 0 && answer <= strength)
    return answer;
  throw new IllegalMove(`An effort is a whole number from 0 to ${strength}.`);
}

// Each team stands at its end with the strength that it has left, and the knot moves between them.
export const draw: Draw = ({ moves }, names, colours) => {
  const after = (move: number) =>
    (moves[move - 1] ?? { rope: 0, strengths: [] }) as { rope: number; strengths: number[] };
  const [half, reach] = [names.length / 2, 4];
  const middle = half + reach;
  return gridFilm({
    columns: 2 * middle + 1,
    rows: 3,
    squareAt(x, y, move) {
      if (y !== 1) return { fill: x === middle ? "line" : "ground", text: "" };
      const { rope, strengths } = after(move);
      const beyond = Math.abs(x - middle) - reach - 1;
      const seat = 2 * beyond + Number(x > middle);
      if (beyond >= 0) return { disc: colours[seat], text: strengths[seat] ?? STRENGTH };
      const knot = middle - Math.sign(rope) * Math.ceil((reach * Math.abs(rope)) / (half * STRENGTH));
      return { fill: x === middle ? "line" : "tile", disc: x === knot ? "gold" : undefined, key: "knot" };
    },
    caption: (move) =>
      `After ${move} of ${PULLS} pulls, ${after(move).rope === 0 ? "it is level" : `${after(move).rope > 0 ? "red" : "blue"} leads by ${Math.abs(after(move).rope)}`}.`,
  });
};

import { defineGame, faultOf, IllegalMove } from "hilltop/game";

const [STRENGTH, PULLS] = [100, 10];

// Two teams pull a rope ten times. The winners score 100 each, and everyone keeps the strength that they have saved,
// so each would like its team-mates to do the pulling.
export default defineGame({
  id: "tug-of-war",
  title: "Tug of war",
  summary: "Pull for your team, or save your strength.",
  format: "melee",
  roles: [{ id: "puller", better: "higher" }],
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
      replay.moves.push({ rope });
    }
    return { scores: pullers.map(({ strength, side }) => strength + (side * rope > 0 ? 100 : 0)) };
  },
});

function readEffort(answer: unknown, strength: number): number {
  if (typeof answer === "number" && Number.isInteger(answer) && answer >= 0 && answer <= strength)
    return answer;
  throw new IllegalMove(`An effort is a whole number from 0 to ${strength}.`);
}

import { type Draw, defineGame, gridFilm } from "hilltop/game";
import { programReferee } from "hilltop/game/program";

export default defineGame({
  id: "connect-four",
  title: "Connect Four",
  summary: "Drop discs into seven columns, and get four in a line.",
  format: "round-robin",
  roles: [{ id: "player", better: "higher" }],
  moveHint: "Type a column, from 0 to 6.",
  defaults: { ranking: "wins" },
  // The referee scores a fault as a loss, so none need disqualify.
  fatalFaults: [],
  referee: programReferee(["python3", "referee.py"]),
});

const [COLUMNS, ROWS] = [7, 6];

// Each move is the column that a disc was dropped into, and the seats take turns.
export const draw: Draw = ({ moves }, names, colours) => {
  const dropsIn = (x: number) => [...moves.keys()].filter((move) => moves[move] === x);
  return gridFilm({
    columns: COLUMNS,
    rows: ROWS,
    squareAt(x, y, move) {
      const drop = dropsIn(x)[ROWS - 1 - y] ?? Infinity;
      return drop < move ? { disc: colours[drop % 2], fill: drop === move - 1 ? "gold" : "tile" } : undefined;
    },
    caption: (move) =>
      move === 0
        ? `${names[0]} begins.`
        : `${names[(move - 1) % 2]} drops a disc into column ${moves[move - 1]}.`,
    choices: () =>
      Array.from({ length: COLUMNS }, (_, x) => ({
        x,
        y: ROWS - 1 - dropsIn(x).length,
        answer: x,
        label: `Column ${x}`,
      })).filter(({ y }) => y >= 0),
  });
};

import { parseField } from "@hilltop/games/catch-the-cat/kit/field";
import { isCaught, play, roleToMove, startingBoard } from "@hilltop/games/catch-the-cat/rules";

/** `body` starts on line 2 of the source, and may read `turn`, which counts from 1. */
const bot = (role) => (name, body) => ({
  name,
  role,
  language: "javascript",
  source: `let turn = 0; function takeTurn(field) { turn++;\n${body}\n}`,
});
export const cat = bot("cat");
export const catcher = bot("catcher");

export const STEP = "return field.STEPS.find((step) => field.isValidMove(step));";
export const FILL = `for (let i = 0; i < 11; i++) for (let j = 0; j < 11; j++) {
  if (field.isValidPosition([i, j])) return [i, j];
}`;
export const CHASE = `const [i, j] = field.findCat();
const steps = field.STEPS.filter((step) => field.isValidMove(step));
const [di, dj] = steps[1] ?? steps[0];
return [i + di, j + dj];`;

export const firstStep = cat("First step", STEP);
export const wanderer = cat(
  "Wanderer",
  `const steps = field.STEPS.filter((step) => field.isValidMove(step));
  return steps[Math.floor(Math.random() * steps.length)];`,
);
export const filler = catcher("Filler", FILL);
export const chaser = catcher("Chaser", CHASE);

/** Opens with a bucket that no house bot in a trial does, so that a cat can fail against it alone. */
export const signer = catcher("Signer", `if (turn === 1) return [10, 3];\n${CHASE}`);
export const MEETS_SIGNER = "turn === 1 && field.read(10, 3) === field.BUCKET";
export const allergic = cat("Allergic", `if (${MEETS_SIGNER}) return [0, 0];\n${STEP}`);

export const versionOf = ({ language, source }) => ({ language, source });

/** What the rules give for two of our own bots without chance, played with no sandbox and no server. */
export function ruleScore(catBot, catcherBot) {
  const load = ({ source }) => new Function(`${source}; return takeTurn;`)();
  const players = { cat: load(catBot), catcher: load(catcherBot) };
  let board = startingBoard();
  while (!isCaught(board)) board = play(board, players[roleToMove(board)](parseField(board.cells)));
  return board.movesPlayed;
}

import { WEAPONS } from "./items.ts";
import { itemOf, type Scene, type Step } from "./scenes.ts";

const ENDINGS = { operations: "runs out of operations", error: "ends its turn with an error" };

export function captionOf({ round, active, steps, winner }: Scene, labels: readonly string[]): string {
  const step = steps.at(-1);
  if (!step) return `The start: ${labels[active]} plays first.`;
  const changes = step.lifeChanges.flatMap((change, seat) =>
    change === 0 ? [] : [`${labels[seat]} ${change > 0 ? "gains" : "loses"} ${Math.abs(change)} life.`],
  );
  const result = winner === undefined ? [] : [winner === null ? "It is a draw." : `${labels[winner]} wins.`];
  return [`Round ${round}: ${labels[active]} ${deedOf(step)}.`, ...changes, ...result].join(" ");
}

function deedOf({ move }: Step): string {
  switch (move[0]) {
    case "draw":
      return `takes the ${itemOf(move[1]).name}`;
    case "walk":
      return move.length === 2 ? "walks 1 cell" : `walks ${move.length - 1} cells`;
    case "use":
      return `${WEAPONS.has(move[1]) ? "fires the" : "uses"} ${itemOf(move[1]).name}${move[4] ? ", a critical" : ""}`;
    case "end":
      return move[1] ? ENDINGS[move[1]] : "ends its turn";
    case "forfeit":
      return "forfeits";
  }
}

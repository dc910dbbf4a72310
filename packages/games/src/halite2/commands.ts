import { wrapDegrees } from "./headings.ts";
import { MAX_THRUST } from "./world.ts";

export type Command =
  | { kind: "thrust"; ship: number; thrust: number; angle: number }
  | { kind: "dock"; ship: number; planet: number }
  | { kind: "undock"; ship: number };

const ARGUMENTS: Record<string, number> = { t: 3, d: 2, u: 1 };
const SHOWN_CHARS = 40;

/** A bot's line, or why it is ejected for it. Commands need no separator. */
export function parseCommands(text: string): Command[] | { refusal: string } {
  const line = text.replace(/\r$/, "");
  const [stray] = /[^\d \-tdu]/u.exec(line) ?? [];
  if (stray) return { refusal: `${JSON.stringify(stray)} has no place in a command` };

  const commands = new Map<number, Command>();
  for (const piece of line.split(/(?=[tdu])/).filter((each) => each.trim() !== "")) {
    const shown = JSON.stringify(piece.trim().slice(0, SHOWN_CHARS));
    const values = piece.slice(1).split(" ").filter(Boolean).map(Number);
    if (values.length !== ARGUMENTS[piece.charAt(0)] || !values.every(Number.isInteger)) {
      return { refusal: `${shown} is not "t SHIP THRUST ANGLE", "d SHIP PLANET" or "u SHIP"` };
    }
    const [ship = 0, second = 0, angle = 0] = values;
    if (commands.has(ship)) return { refusal: `ship ${ship} has two commands` };
    if (piece.startsWith("u")) commands.set(ship, { kind: "undock", ship });
    else if (piece.startsWith("d")) commands.set(ship, { kind: "dock", ship, planet: second });
    else if (second < 0 || second > MAX_THRUST)
      return { refusal: `the thrust in ${shown} is not from 0 to ${MAX_THRUST}` };
    // The original reads an angle as an unsigned 16-bit number.
    else
      commands.set(ship, { kind: "thrust", ship, thrust: second, angle: angle < 0 ? angle + 65536 : angle });
  }
  return [...commands.values()];
}

export function makeCommands(commands: readonly Command[]): string {
  const textOf = (command: Command): string => {
    if (command.kind === "undock") return `u${command.ship}`;
    if (command.kind === "dock") return `d${command.ship} ${command.planet}`;
    return `t${command.ship} ${command.thrust} ${wrapDegrees(command.angle)}`;
  };
  return commands.map(textOf).join("");
}

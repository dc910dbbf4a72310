import { IllegalMove } from "../errors.ts";
import { type Command, parseCommands } from "./commands.ts";
import { wrapDegrees } from "./headings.ts";
import type { View } from "./kit/view.ts";

const FORMS = '["t", ship, thrust, angle], ["d", ship, planet] or ["u", ship]';
const LENGTHS = new Map<unknown, number>([
  ["t", 4],
  ["d", 3],
  ["u", 2],
]);

/** A list of commands, or a line of them in the official text. */
export function readAnswer(answer: unknown): Command[] {
  if (typeof answer !== "string" && !Array.isArray(answer))
    throw new IllegalMove(`expected a list of commands, each ${FORMS}.`);
  const commands = parseCommands(typeof answer === "string" ? answer : answer.map(textOf).join(""));
  if ("refusal" in commands) throw new IllegalMove(`${commands.refusal}.`);
  return commands;
}

function textOf(order: unknown, index: number): string {
  if (
    !Array.isArray(order) ||
    order.length !== LENGTHS.get(order[0]) ||
    !order.slice(1).every(Number.isSafeInteger)
  )
    throw new IllegalMove(`command ${index + 1} is not ${FORMS}, with integers.`);
  // In a list -90 is 270, which spares a function bot the official text's 16-bit angles.
  return (order[0] === "t" ? order.with(3, wrapDegrees(order[3])) : order).join(" ");
}

/** Any other mistake is an illegal move, after which a person gets another go anyway. */
export function checkTyped(answer: unknown, { me, turn, ships }: View): string | undefined {
  const named =
    turn > 0 && Array.isArray(answer)
      ? answer.flatMap((order) => (Array.isArray(order) ? [order[1]] : []))
      : [];
  const strays = named.filter((ship) => !ships.some(({ id, owner }) => id === ship && owner === me));
  return strays.length > 0 ? `You have no ship ${JSON.stringify(strays[0])}.` : undefined;
}

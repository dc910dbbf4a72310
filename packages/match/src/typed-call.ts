// Works out a call as a person has typed it, such as `moveToward(getNearestEnemy())`, with the kit that bots have.
import type { CallKit } from "@hilltop/sandbox/runtimes/isolate/calls/kit";
import { type AnyNode, parse } from "acorn";

const WORDS = { True: true, False: false, None: null, nil: null };
const OPERATORS: Record<string, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
};

/** Throws an error that says what is wrong with the text. A bare name, or a list of a name and arguments, is a call too. */
export function runTyped(text: string, { constants, functions }: CallKit<unknown>): unknown {
  const lookUp = <Value>(names: Record<string, Value>, name: unknown, kind: string): Value => {
    if (typeof name === "string" && Object.hasOwn(names, name)) return names[name] as Value;
    throw new Error(`There is no ${kind} named ${name}.`);
  };
  const call = (name: unknown, args: () => unknown[]): unknown => {
    const { params, run } = lookUp(functions, name, "call");
    return (params === "text" ? run(args().join(" ")) : run(...args())) ?? null;
  };
  const evaluate = (node: AnyNode | null): unknown => {
    if (node?.type === "Literal") return node.value;
    if (node?.type === "Identifier") return lookUp({ ...WORDS, ...constants }, node.name, "constant");
    if (node?.type === "ArrayExpression") return node.elements.map(evaluate);
    if (node?.type === "MemberExpression" && node.property.type === "Identifier")
      return lookUp(Object(evaluate(node.object)), node.property.name, "constant");
    if (node?.type === "CallExpression" && node.callee.type === "Identifier")
      return call(node.callee.name, () => node.arguments.map(evaluate));
    if (node?.type === "UnaryExpression" && node.operator === "-") return -Number(evaluate(node.argument));
    if (node?.type === "BinaryExpression")
      return lookUp(
        OPERATORS,
        node.operator,
        "operator",
      )(Number(evaluate(node.left)), Number(evaluate(node.right)));
    throw new Error("Type one call, with constants, numbers or other calls as its arguments.");
  };

  const [statement, second] = parse(text, { ecmaVersion: "latest" }).body;
  const node = statement?.type === "ExpressionStatement" && !second ? statement.expression : null;
  if (node?.type === "Identifier" || node?.type === "Literal")
    return call("name" in node ? node.name : node.value, () => []);
  if (node?.type !== "ArrayExpression") return evaluate(node);
  const [name, ...args] = node.elements.map(evaluate);
  return call(name, () => args);
}

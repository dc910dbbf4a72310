import { fileURLToPath } from "node:url";

const OUR_CODE = fileURLToPath(new URL("../../../", import.meta.url));
const PLACE = /(?:file:\/\/)?(\/[^()\n]+:\d+):\d+/g;

/** One line, with the place in the host's own code if the stack has one. */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const frames = (error.stack ?? "").split("\n").filter((line) => /^\s+at (?!.*\b(node|data):)/.test(line));
  const places = [...frames.join("\n").matchAll(PLACE)].map(([, place = ""]) => place);
  const place = places.find((each) => !each.startsWith(OUR_CODE) && !each.includes("/node_modules/"));
  const message = (error.name === "Error" ? error.message : String(error)).replace(/\s*\n\s*/g, " ");
  return place ? `${message} (${place})` : message;
}

import { readFileSync } from "node:fs";

/** The blocks of code on a page of the manual, each with the line that leads up to it. */
export function blocksOf(page) {
  const text = readFileSync(new URL(`../../docs/${page}`, import.meta.url), "utf8");
  return Array.from(
    text.matchAll(/(?<before>[^\n]*)\n\n```(?<language>\w+)\n(?<code>.*?)```/gs),
    ({ groups }) => groups,
  );
}

import type { Format } from "./format.ts";

/** Every format, a line each. */
export const formats: readonly Format[] = [
  (await import("./round-robin.ts")).roundRobin,
  (await import("./ladder.ts")).ladder,
  (await import("./solo.ts")).solo,
];

export function formatOf(game: { format: string }): Format {
  const format = formats.find(({ id }) => id === game.format);
  if (!format) throw new Error(`There is no format "${game.format}".`);
  return format;
}

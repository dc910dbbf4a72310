import type { Format } from "./format.ts";

/** Every format, a line each. */
export const formats: readonly Format[] = [
  (await import("./round-robin.ts")).roundRobin,
  (await import("./ladder.ts")).ladder,
  (await import("./solo.ts")).solo,
  (await import("./melee.ts")).melee,
  (await import("./panel.ts")).panel,
  (await import("./knockout.ts")).knockout,
  (await import("./double-knockout.ts")).doubleKnockout,
  (await import("./swiss.ts")).swiss,
];

export function formatOf({ format: id }: { format: string }): Format {
  const format = formats.find((each) => each.id === id);
  if (!format) throw new Error(`There is no format "${id}".`);
  return format;
}

import { z } from "zod";
import { whole } from "../option-fields.ts";

export const Options = z.strictObject({
  size: whole(3, 32, 8, "The side of the whole field."),
  level: whole(1, 10, 6, "The maze level. Each level doubles a maze's cost and its treasure."),
  substance: whole(0, 1e12, 1e9, "The weird substance in stock."),
  reuses: whole(0, 10_000, 300, "How often a maze can be reused."),
  goal: whole(1, 1e9, 616_448, "The gold that ends a run."),
  ticks: whole(1, 20_000_000, 2_000_000, "The most ticks in a run."),
  cpuSeconds: whole(1, 600, 30, "The most CPU time in a run.").meta({ title: "CPU time a run (s)" }),
});

export type Options = z.output<typeof Options>;

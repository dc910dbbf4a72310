import { z } from "zod";
import { Markdown, oneLine } from "./common.ts";

export const Site = z
  .object({ name: z.string(), description: z.string().describe("Markdown, for the front page.") })
  .meta({ id: "Site" });
export type Site = z.infer<typeof Site>;

const Words = z.strictObject({ name: oneLine(60).optional(), description: Markdown.optional() });

export const SitePatch = Words.extend({
  expected: Words.optional().describe(
    "The values that you last saw. If one has changed since, nothing is saved, and you get 409.",
  ),
});
export type SitePatch = z.infer<typeof SitePatch>;

import { Id, Slug } from "@hilltop/contract";
import { z } from "zod";

export const BySlug = z.object({ slug: Slug });
export const ById = z.object({ id: Id });
export const NoContent = { 204: z.undefined().describe("Done.") };

export const asUser = { access: "takePart" } as const;
export const asStaff = { access: "seeHidden" } as const;
export const asHost = { access: "host", logs: "plain" } as const;
export const asAdmin = { access: "administer" } as const;

/** The answer of a route that gives text, and not JSON. */
export const textAnswer = (type: string, description: string) => ({
  200: { description, content: { [type]: { schema: z.string() } } },
});

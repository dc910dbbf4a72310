import { z } from "zod";
import { Id, Moment, Name, Timestamp } from "./common.ts";

export const Access = z.enum(["host", "assistant", "entrant"]);
export type Access = z.infer<typeof Access>;

export const Membership = z.strictObject({
  access: Access,
  team: Name.nullable()
    .optional()
    .describe("Partners share their team's bots and quota. Left out, it stays."),
  closesAt: Moment.nullable().optional().describe("An extension, for the whole team. Left out, it stays."),
});
export type Membership = z.infer<typeof Membership>;

export const Member = z
  .object({
    userId: Id,
    name: z.string(),
    access: Access,
    team: z.string().nullable(),
    closesAt: Timestamp.nullable(),
    studentId: z.string().nullable(),
    email: z.string().nullable(),
  })
  .meta({ id: "Member" });
export type Member = z.infer<typeof Member>;

export const RosterEntry = Member.pick({ name: true, team: true, studentId: true, email: true }).extend({
  row: z.int().describe("Its line in the file."),
  change: z.enum(["new", "known"]),
  userId: Id.nullable().describe("Null for a new person in a preview."),
  link: z
    .string()
    .nullable()
    .describe("A single-use link, for whoever has yet to sign in. Null in a preview."),
});
export type RosterEntry = z.infer<typeof RosterEntry>;

export const Roster = z.object({
  items: z.array(RosterEntry),
  problems: z
    .array(z.object({ row: z.int(), message: z.string() }))
    .describe("The bad rows of a class list, in a preview. Outside a preview, such a list is refused."),
});
export type Roster = z.infer<typeof Roster>;

export const StaffAction = z
  .object({
    at: Timestamp,
    by: z.string(),
    action: z.string().describe("The summary of the route."),
    about: z.string().nullable().describe("The name of the user or bot that it concerned."),
    details: z.unknown(),
  })
  .meta({ id: "StaffAction" });
export type StaffAction = z.infer<typeof StaffAction>;

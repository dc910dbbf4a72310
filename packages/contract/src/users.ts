import { z } from "zod";
import { Id, Name, oneLine, Timestamp } from "./common.ts";

export const SignUp = z.strictObject({ name: Name, invite: oneLine(200).optional() });

export const User = z.object({ id: Id, name: z.string(), admin: z.boolean() }).meta({ id: "User" });
export type User = z.infer<typeof User>;

export const Credentials = z.object({ id: Id, name: z.string(), token: z.string().describe("Shown once.") });
export type Credentials = z.infer<typeof Credentials>;

export const NewInvite = z.strictObject({ note: oneLine(200).optional() }).nullish();

export const Invite = z
  .object({ id: Id, note: z.string().nullable(), usedBy: z.string().nullable(), createdAt: Timestamp })
  .meta({ id: "Invite" });
export type Invite = z.infer<typeof Invite>;

export const CreatedInvite = z.object({ id: Id, code: z.string().describe("Shown once.") });
export type CreatedInvite = z.infer<typeof CreatedInvite>;

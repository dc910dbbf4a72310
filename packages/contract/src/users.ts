import { z } from "zod";
import { Id, Name, oneLine, Timestamp } from "./common.ts";

export const Password = z.string().min(8, "must have at least 8 characters").max(1000);

export const SignUp = z.strictObject({
  name: Name,
  invite: oneLine(200).optional(),
  password: Password.optional(),
});

export const User = z.object({ id: Id, name: z.string(), admin: z.boolean() }).meta({ id: "User" });
export type User = z.infer<typeof User>;

export const Account = User.extend({
  hasPassword: z.boolean(),
  providers: z.array(z.string()).describe("The outside sign-ins that are linked to it."),
  suspensionReason: z.string().nullable(),
}).meta({ id: "Account" });
export type Account = z.infer<typeof Account>;

export const SignIn = z
  .strictObject({
    name: Name.optional(),
    password: z
      .string()
      .max(1000)
      .optional()
      .describe("With `name`. With `link`, it becomes the user's password."),
    token: z.string().max(1000).optional().describe("An API token, or the admin's."),
    link: z.string().max(1000).optional().describe("The code at the end of a single-use link."),
  })
  .refine(
    ({ name, password, token, link }) =>
      name === undefined ? !token !== !link : password !== undefined && !token && !link,
    "Send `name` and `password`, or `token`, or `link`.",
  );
export type SignIn = z.infer<typeof SignIn>;

export const NewPassword = z.strictObject({
  password: Password,
  current: z.string().max(1000).optional().describe("Needed if you have one."),
});

const Scope = z.literal("submit").describe("It can only submit and try bots, and follow how they do.");

export const Credential = z
  .object({
    id: Id,
    name: z.string().describe("For a session, the browser that opened it."),
    scope: Scope.nullable(),
    current: z.boolean().describe("Whether this request was made with it."),
    createdAt: Timestamp,
  })
  .meta({ id: "Credential" });
export type Credential = z.infer<typeof Credential>;

export const NewToken = z.strictObject({ name: Name, scope: Scope.optional() });

export const SignInLink = z.object({ link: z.string().describe("Works once, within 14 days. Shown once.") });
export type SignInLink = z.infer<typeof SignInLink>;

export const Credentials = z.object({ id: Id, name: z.string(), token: z.string().describe("Shown once.") });
export type Credentials = z.infer<typeof Credentials>;

export const NewInvite = z.strictObject({ note: oneLine(200).optional() }).nullish();

export const Invite = z
  .object({ id: Id, note: z.string().nullable(), usedBy: z.string().nullable(), createdAt: Timestamp })
  .meta({ id: "Invite" });
export type Invite = z.infer<typeof Invite>;

export const CreatedInvite = z.object({ id: Id, code: z.string().describe("Shown once.") });
export type CreatedInvite = z.infer<typeof CreatedInvite>;

import { z } from "zod";
import { LanguageId, Runtime } from "./catalogue.ts";
import { Id, Name, oneLine, storableText, Timestamp } from "./common.ts";

export const NewVersion = z.strictObject({
  language: oneLine(40).optional().describe("In any letter case; short names such as `js` work."),
  source: z.string().optional().describe("The text of a bot that is one file. A binary goes in base64."),
  files: z.record(z.string(), z.string()).optional().describe("Text by path, in place of `source`."),
  entry: oneLine(200).optional().describe("The file to start from, where that isn't clear."),
  runtime: z
    .enum(["auto", ...Runtime.options])
    .optional()
    .describe("With `auto`, the default, a bot goes native only if it must."),
  style: z
    .enum(["auto", "function", "program"])
    .optional()
    .describe("With `auto`, the default, it follows from the code."),
  description: storableText(2000)
    .optional()
    .describe("Left out of a new version, it stays. Empty, it is cleared."),
  note: oneLine(200).optional().describe("On this version, such as its commit. Its owner and staff see it."),
  ifChanged: z
    .union([z.boolean(), z.stringbool()])
    .optional()
    .describe("Makes no version if the latest has this source and wasn't rejected."),
});
export type NewVersion = z.infer<typeof NewVersion>;

export const NewBot = z.strictObject({
  name: Name.describe(
    "If its owner has a bot of this name and role, in any letter case, this is a new version of that.",
  ),
  role: oneLine(64).optional().describe("Not needed in a game with one role."),
  reference: z
    .union([z.boolean(), z.stringbool()])
    .optional()
    .describe("For staff: makes it a reference bot, which takes no rank and whose source stays private."),
  owner: Id.optional().describe("For staff: the user whose bot it is, who may be late."),
  ...NewVersion.shape,
});
export type NewBot = z.infer<typeof NewBot>;

export const Status = z.enum([
  "building",
  "playing",
  "ranked",
  "rejected",
  "disqualified",
  "replaced",
  "withdrawn",
  "banned",
]);
export type Status = z.infer<typeof Status>;

export const FaultKind = z.enum(["illegal-move", "error", "timeout", "memory"]);

export const Problem = z
  .object({
    kind: z.enum(["build", ...FaultKind.options]),
    message: z.string(),
    file: z.string().optional(),
    line: z.int().optional(),
    column: z.int().optional(),
    replay: z.string().optional().describe("The path of the game in which it happened."),
    stack: z.string().optional().describe("For the owner."),
    output: z.string().optional().describe("The compiler's output, for the owner."),
  })
  .meta({ id: "Problem" });
export type Problem = z.infer<typeof Problem>;

export const Accepted = z.object({
  id: Id,
  version: z.int(),
  status: Status,
  unchanged: z
    .literal(true)
    .optional()
    .describe("Set if `ifChanged` has found the source to be that of this earlier version."),
});
export type Accepted = z.infer<typeof Accepted>;

export const Provisional = z
  .object({
    matchesDone: z.int(),
    matchesTotal: z.int(),
    score: z.number().nullable().describe("From the matches so far. Null before the first."),
    rank: z.int().nullable(),
    waitingFor: z.string().nullable(),
  })
  .meta({ id: "Provisional" });
export type Provisional = z.infer<typeof Provisional>;

export const Version = z
  .object({
    version: z.int(),
    language: LanguageId,
    runtime: Runtime.nullable().describe("The one that it got. Null until it is built."),
    runtimeReason: z.string().nullable().describe("Why, if that isn't its language's usual one."),
    status: Status,
    problem: Problem.nullable().describe(
      "Why it is rejected or disqualified, or else the first of its `faults`.",
    ),
    faults: z.int().describe("The number of its counted games in which it had a fault."),
    provisional: Provisional.nullable().describe("Where it stands while it is `playing`."),
    note: z.string().nullable().describe("For the owner."),
    submittedAt: Timestamp,
  })
  .meta({ id: "Version" });
export type Version = z.infer<typeof Version>;

export const VersionWithFiles = Version.extend({
  botId: Id,
  entry: z.string().optional(),
  files: z.record(z.string(), z.string()).optional().describe("For the owner, or where sources are public."),
  binaryFiles: z.record(z.string(), z.string()).optional().describe("Its other files, in base64."),
});
export type VersionWithFiles = z.infer<typeof VersionWithFiles>;

export const Bot = z
  .object({
    id: Id,
    arena: z.string(),
    name: z.string(),
    author: z.string().describe("Its team, or else its owner."),
    own: z.boolean().describe("Whether it is yours or your team's."),
    role: z.string(),
    description: z.string().nullable(),
    reference: z.boolean(),
    rankedVersion: z.int().nullable().describe("The version on the leaderboard that you see."),
    rankedLanguage: LanguageId.nullable().describe("That version's."),
    banReason: z.string().nullable(),
    ...Version.shape,
  })
  .meta({ id: "Bot", description: "A bot, with its latest version." });
export type Bot = z.infer<typeof Bot>;

export const BotPatch = NewBot.pick({ description: true }).extend({ name: Name.optional() });

export const Ban = z.strictObject({ reason: oneLine(500) });

/** The file `bots.json` in an export of sources. With it, `hilltop import` makes the same bots again. */
export const ExportedBots = z.array(
  NewBot.pick({
    name: true,
    role: true,
    language: true,
    entry: true,
    runtime: true,
    style: true,
    description: true,
  }).extend({
    folder: z.string().regex(/^[^./\\]+(\/[^./\\]+)?$/),
    owner: z.object({ id: Id, name: Name }).nullable(),
    team: Name.nullable(),
  }),
);
export type ExportedBots = z.infer<typeof ExportedBots>;

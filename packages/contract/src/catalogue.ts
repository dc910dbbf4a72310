import { z } from "zod";

/** The API lists the values in its OpenAPI document, from the formats themselves. */
export const Format = z.string();
export const Ranking = z.enum(["mean", "wins", "beaten", "rating", "place"]);
export type Ranking = z.infer<typeof Ranking>;
export const Direction = z.enum(["higher", "lower"]);

export const GameInfo = z
  .object({
    id: z.string(),
    title: z.string(),
    summary: z.string(),
    rulesVersion: z.int(),
    format: Format,
    formats: z
      .array(
        z.object({
          id: Format,
          rankings: z.array(Ranking),
          hasShare: z.boolean(),
          hasFinalRun: z.boolean(),
          hasBracket: z.boolean(),
          canIdle: z.boolean(),
        }),
      )
      .describe("The formats that fit it with its usual options, each with the rankings that make sense."),
    roles: z.array(z.string()),
    better: z.record(z.string(), Direction).describe("By role."),
    tiebreak: z.object({ name: z.string(), better: Direction }).nullable(),
    picture: z.string().nullable().describe("The path of a picture of it."),
    moveHint: z.string().optional().describe("What a person types to move."),
    optionsSchema: z.record(z.string(), z.unknown()).describe("The JSON Schema of its options."),
    languages: z.array(z.string()).describe("Those that the game takes, whether or not a worker has them."),
    fatalFaults: z.array(z.string()).describe("The kinds of fault that can disqualify."),
    defaults: z.record(z.string(), z.unknown()),
    houseBots: z.array(z.object({ name: z.string(), role: z.string(), description: z.string() })),
  })
  .meta({ id: "Game" });
export type GameInfo = z.infer<typeof GameInfo>;

export const GameDetail = GameInfo.extend({
  rules: z.string().describe("In Markdown."),
  drawing: z.string().nullable().describe("The path of the module that draws its replays."),
});
export type GameDetail = z.infer<typeof GameDetail>;

export const Starter = z.object({
  language: z.string(),
  role: z.string(),
  files: z.record(z.string(), z.string()),
  types: z.record(z.string(), z.string()).describe("More files, for an editor alone."),
});
export type Starter = z.infer<typeof Starter>;

/** Who may make an account: anyone, those with an invite, those on a roster, or those whom a provider knows. */
export const SignupRule = z.enum(["open", "invite", "roster", "github", "oidc"]);
export type SignupRule = z.infer<typeof SignupRule>;

export const ServerInfo = z.object({
  signup: SignupRule,
  providers: z
    .array(z.enum(["github", "oidc"]))
    .describe("The outside sign-ins, each at `/v1/sign-in/PROVIDER`."),
  time: z.iso.datetime(),
});
export type ServerInfo = z.infer<typeof ServerInfo>;

/** The API lists the values in its OpenAPI document, from the languages' descriptors. */
export const LanguageId = z.string();
export type LanguageId = z.infer<typeof LanguageId>;

export const Runtime = z.enum(["isolate", "native"]);

const Availability = z.object({
  available: z.boolean(),
  hint: z.string().nullable(),
  version: z.string().nullable(),
});

export const Language = z
  .object({
    id: LanguageId,
    title: z.string(),
    ...Availability.shape,
    extensions: z.array(z.string()).describe("Those of its entry files, such as `.py`."),
    packages: z.array(z.string()).describe("The host's libraries that bots may use."),
    runtimes: z
      .array(Availability.extend({ id: Runtime }))
      .describe("The ways to run it, the usual one first."),
    binary: z.boolean().describe("Whether an upload is a built program, and not a source."),
  })
  .meta({ id: "Language" });
export type Language = z.infer<typeof Language>;

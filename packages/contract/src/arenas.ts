import { z } from "zod";
import { Format, Ranking } from "./catalogue.ts";
import { Id, Markdown, Moment, oneLine, Timestamp } from "./common.ts";
import { LIMITS } from "./limits.ts";
import { Access, Membership, TeamPatch } from "./members.ts";

export const Slug = z
  .string()
  .regex(/^[a-z0-9][a-z0-9_-]{0,63}$/, "must be 1 to 64 lower-case letters, digits, hyphens or underscores");

export const Seed = z.union([oneLine(200), z.int()], "must be a text or an integer");
export type Seed = z.infer<typeof Seed>;

/** The settings that change play. A tournament fixes them. */
export const PlaySettings = z.strictObject({
  format: Format.nullable().describe("Null sets the game's own."),
  ranking: Ranking.nullable().describe("What a leaderboard's `score` is. Null sets the usual one."),
  gamesPerMatch: z.int().min(1).max(1000),
  gamesPerBot: z
    .int()
    .min(1)
    .max(1000)
    .nullable()
    .describe("A bot's share of games on a ladder or in a melee. With null it follows from the field."),
  moveCpuMs: z.int().min(1).max(60_000),
  gameCpuMs: z
    .int()
    .min(1)
    .max(3_600_000)
    .nullable()
    .describe("A bot's time for a whole game, or null for no such limit. A melee always has one."),
  clock: z
    .enum(["cpu", "counted"])
    .describe("What those limits measure. Counted work gives the same games on any machine."),
  memoryMb: z.int().min(16).max(2048),
  onFault: z.enum(["disqualify", "forfeit"]),
  seed: Seed,
  options: z.record(z.string(), z.unknown()),
});
export type PlaySettings = z.infer<typeof PlaySettings>;

export const FinalRun = PlaySettings.omit({ seed: true }).partial();
export type FinalRun = z.infer<typeof FinalRun>;

export const Settings = PlaySettings.extend({
  visibility: z
    .enum(["public", "unlisted", "private"])
    .describe("To outsiders, all of a private arena is 404."),
  opensAt: Moment.nullable(),
  freezesAt: Moment.nullable().describe("From then until the reveal, only staff see newer results."),
  closesAt: Moment.nullable(),
  finalRun: FinalRun.nullable().describe(
    "The settings of a run on a fresh seed after closing, where they differ. A melee has one by default.",
  ),
  revealsRounds: z
    .boolean()
    .describe("Whether only staff see a bracket's rounds, until a host reveals each."),
  idleGamesPerHour: z
    .int()
    .min(0)
    .max(100_000)
    .describe("A settled ladder's further games, until it closes."),
  accepts: z.enum(["bots", "versions", "nothing"]).describe("What entrants may submit until it closes."),
  maxBotsPerUser: z.int().min(1).max(10_000).describe("For each role."),
  publicSources: z.boolean(),
  publicNames: z
    .boolean()
    .describe(
      "Whether outsiders may see the names from a class list. If not, an arena with one stays private.",
    ),
  languages: z
    .array(oneLine(40))
    .min(1)
    .max(100)
    .nullable()
    .describe("The languages allowed, or null for all."),
  runtime: z
    .enum(["auto", "isolate", "native"])
    .describe("For the versions built from now on, in all languages that have both."),
  sourceMb: z.int().min(1).max(LIMITS.mostSourceMb).describe("The size of an upload, unpacked."),
});
export type Settings = z.infer<typeof Settings>;

const Origin = z.strictObject({
  arena: Slug,
  top: z.int().min(1).optional().describe("Only the bots with this rank or a better one."),
  skip: z
    .int()
    .min(0)
    .optional()
    .describe("Without the bots with this rank or a better one, as for a second division."),
});
export type Origin = z.infer<typeof Origin>;

const ArenaChanges = z.strictObject({
  title: oneLine(120).optional(),
  description: Markdown.optional(),
  settings: Settings.partial().optional(),
});

export const NewArena = ArenaChanges.extend({
  slug: Slug,
  game: oneLine(64).optional().describe("Not needed with `from`."),
  from: z
    .union([Origin, z.array(Origin).min(1).max(32)], "must be {arena, top, skip}, or a list of those")
    .optional()
    .describe("Starts with the ranked bots, the members and the settings of an arena, or of several."),
});
export type NewArena = z.infer<typeof NewArena>;

export const ArenaPatch = ArenaChanges.extend({
  expected: ArenaChanges.optional().describe(
    "The values that you last saw. If one has changed since, nothing is saved, and you get 409.",
  ),
});
export type ArenaPatch = z.infer<typeof ArenaPatch>;

export const Proposal = z
  .union(
    [
      z.strictObject({ arena: ArenaPatch }),
      z.strictObject({ userId: Id, member: Membership.nullable().describe("Null removes them.") }),
      z.strictObject({ teamId: Id, team: TeamPatch }),
    ],
    "must be {arena}, {userId, member} or {teamId, team}",
  )
  .describe("The body of a change to an arena, a member or a team.");
export type Proposal = z.infer<typeof Proposal>;

export const Consequences = z.object({
  changes: z.array(z.string()).describe("What it would do to a member's place."),
  warnings: z
    .array(z.string())
    .describe("What it would do to bots, grades and results. Ask before going ahead with these."),
});
export type Consequences = z.infer<typeof Consequences>;

const SecretSeed = Seed.optional().describe("Shown to staff alone while it is in use.");

export const Tournament = z
  .object({
    id: Id,
    arena: z.string(),
    status: z.enum(["running", "blocked", "finished", "cancelled"]),
    live: z.boolean().describe("Whether the leaderboards come from this tournament."),
    matchesDone: z.int(),
    matchesTotal: z.int().describe("On a ladder, an estimate until it has finished."),
    settings: PlaySettings.extend({ seed: SecretSeed }),
    rulesVersion: z.int(),
    pricesVersion: z.int().describe("That of the counted clock's prices."),
    blockedReason: z.string().optional().describe("For the admin."),
    createdAt: Timestamp,
  })
  .meta({ id: "Tournament" });
export type Tournament = z.infer<typeof Tournament>;

export const NewTournament = z.strictObject({ seed: Seed.optional() }).nullish();

export const Phase = z.enum(["upcoming", "open", "closed", "final-run", "final"]);
export type Phase = z.infer<typeof Phase>;

export const Arena = z
  .object({
    slug: z.string(),
    game: z.string(),
    title: z.string(),
    description: z.string().describe("Markdown."),
    roles: z.array(z.string()),
    settings: Settings.extend({ seed: SecretSeed }),
    traits: z
      .object({
        ranking: Ranking,
        hasOpponents: z.boolean(),
        hasGrid: z.boolean(),
        hasBracket: z.boolean(),
      })
      .describe("What the live tournament is like."),
    waitingFor: z
      .string()
      .nullable()
      .describe("A sentence, while nothing can be played until more bots come, or until a host acts."),
    isCounted: z
      .boolean()
      .describe("Whether its bots must be fit for the counted clock, now or in the final run."),
    verifiableBy: z
      .enum(["staff", "anyone"])
      .describe("Who may read its ledger, and so run `hilltop verify`."),
    needsRerun: z.boolean().describe("Whether the live tournament has other settings or older rules."),
    revision: z.int(),
    settled: z.boolean(),
    opened: z.boolean(),
    frozen: z.boolean().describe("Whether newer results are hidden from all but staff."),
    holdsRounds: z
      .boolean()
      .describe("Whether that is because a bracket has rounds that are yet to be revealed."),
    you: z.object({
      access: Access.nullable().describe("Null for an outsider. The admin is a host everywhere."),
      team: z.string().nullable(),
      closesAt: Timestamp.nullable().describe("Your own deadline, with any extension."),
      isOpen: z.boolean().describe("Whether the arena is open to you just now."),
    }),
    phase: Phase,
    extendedTo: Timestamp.nullable().describe(
      "For staff: the end of the last extension, which the final waits for.",
    ),
    closed: z.boolean(),
    final: z.boolean(),
    bots: z.int(),
    liveTournamentId: Id,
    rerunId: Id.nullable(),
    createdAt: Timestamp,
  })
  .meta({ id: "Arena" });
export type Arena = z.infer<typeof Arena>;

/** The data of a `progress` event. It counts the rerun's matches while there is one. */
export const Progress = z.object({
  arena: z.string(),
  revision: z.int(),
  settled: z.boolean(),
  opened: z.boolean(),
  frozen: z.boolean(),
  closed: z.boolean(),
  closesAt: Timestamp.nullable(),
  final: z.boolean(),
  bots: z.int(),
  building: z.int(),
  tournamentId: Id,
  rerun: z.boolean(),
  matchesDone: z.int(),
  matchesTotal: z.int(),
  blocked: z.int(),
  revealedRounds: z.int().describe("Those of its bracket that everyone can see."),
  edition: z.int().describe("Rises when the names on its boards change."),
});
export type Progress = z.infer<typeof Progress>;

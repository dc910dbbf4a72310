import { z } from "zod";
import type { Problem } from "./bots.ts";
import type { Bracket, BracketRound } from "./brackets.ts";
import { Id, oneLine, Timestamp } from "./common.ts";

export const EventType = z.enum([
  "rank.changed",
  "version.problem",
  "arena.closed",
  "arena.final",
  "bracket.round",
  "bracket.champion",
]);
export type EventType = z.infer<typeof EventType>;

export const WebhookFormat = z.enum(["standard", "discord", "slack"]);
export type WebhookFormat = z.infer<typeof WebhookFormat>;

export const NewWebhook = z.strictObject({
  url: oneLine(2000).pipe(z.url({ protocol: /^https?$/, error: "must be an http or https URL" })),
  format: WebhookFormat.optional().describe("`standard` by default."),
  events: z
    .array(EventType)
    .min(1)
    .max(EventType.options.length)
    .optional()
    .describe("By default `rank.changed` alone."),
  botId: Id.optional().describe("Announce this bot's rank changes and problems only."),
  allProblems: z
    .boolean()
    .optional()
    .describe("For a host: `version.problem` for every entrant's bots, except during a freeze."),
  top: z
    .int()
    .min(1)
    .max(10_000)
    .optional()
    .describe("Announce only changes from or to this rank or a better one."),
});

export const Webhook = z
  .object({
    id: Id,
    url: z.string(),
    owner: z.string(),
    format: WebhookFormat,
    events: z.array(EventType),
    botId: Id.nullable(),
    top: z.int().nullable(),
    allProblems: z.boolean(),
    disabled: z.boolean(),
    disabledReason: z.string().nullable(),
    createdAt: Timestamp,
  })
  .meta({ id: "Webhook" });
export type Webhook = z.infer<typeof Webhook>;

export const CreatedWebhook = z.object({ id: Id, secret: z.string().describe("Shown once.") });
export type CreatedWebhook = z.infer<typeof CreatedWebhook>;

export const RankChange = z.object({
  botId: Id,
  name: z.string(),
  from: z.int().nullable(),
  to: z.int().nullable(),
  score: z.number().describe("For a bot that leaves, its last score."),
});
export type RankChange = z.infer<typeof RankChange>;

const Ranks = z.object({
  arena: z.string(),
  role: z.string(),
  revision: z.int(),
  changes: z.array(RankChange),
});

export type RankChanged = { type: "rank.changed"; data: z.infer<typeof Ranks> };

/** What a webhook is sent, but for its `timestamp`. */
export type ArenaEvent =
  | RankChanged
  | {
      type: "version.problem";
      data: { arena: string; botId: string; name: string; version: number; status: string; problem: Problem };
    }
  | { type: "bracket.round"; data: { arena: string; round: number } & BracketRound }
  | { type: "bracket.champion"; data: { arena: string } & NonNullable<Bracket["champion"]> }
  | { type: "arena.closed" | "arena.final"; data: { arena: string; revision: number } };

/** An event in a webhook's log, as it was sent. */
export const LoggedEvent = z
  .object({ type: EventType, timestamp: Timestamp, data: Ranks.partial().required({ arena: true }).loose() })
  .meta({ id: "RankChanged" });
export type LoggedEvent = z.infer<typeof LoggedEvent>;

export const Attempt = z.object({
  at: Timestamp,
  statusCode: z.int().nullable(),
  error: z.string().nullable(),
  durationMs: z.int(),
});
export type Attempt = z.infer<typeof Attempt>;

export const Delivery = z
  .object({
    id: Id.describe("Sent as `webhook-id`."),
    status: z.enum(["pending", "delivered", "failed"]),
    event: LoggedEvent,
    attempts: z.array(Attempt),
    nextAttemptAt: Timestamp.nullable(),
    createdAt: Timestamp,
  })
  .meta({ id: "Delivery" });
export type Delivery = z.infer<typeof Delivery>;

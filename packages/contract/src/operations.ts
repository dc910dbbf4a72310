import { z } from "zod";
import { Language } from "./catalogue.ts";
import { Id, Timestamp } from "./common.ts";

export const WorkerInfo = z
  .object({
    id: Id,
    name: z.string(),
    slots: z.int(),
    jailed: z.boolean(),
    languages: z.array(Language),
    startedAt: Timestamp,
    seenAt: Timestamp,
  })
  .meta({ id: "Worker" });
export type WorkerInfo = z.infer<typeof WorkerInfo>;

export const QueueDepth = z.object({
  kind: z.string(),
  waiting: z.int(),
  running: z.int(),
  blocked: z.int(),
});
export type QueueDepth = z.infer<typeof QueueDepth>;

export const BlockedTask = z
  .object({
    id: z.int(),
    kind: z.string(),
    arena: z.string(),
    bots: z.array(z.string()),
    reason: z.string(),
    failures: z.int(),
    createdAt: Timestamp,
  })
  .meta({ id: "BlockedTask" });
export type BlockedTask = z.infer<typeof BlockedTask>;

export const Warning = z.object({ message: z.string() });
export type Warning = z.infer<typeof Warning>;

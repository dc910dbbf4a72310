import { hash } from "node:crypto";
import type { IdempotencyKey } from "@hilltop/store";
import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { userOf } from "./plugins/auth.ts";

export const IdempotencyHeaders = z.looseObject({
  "idempotency-key": z.string().min(1).max(255).optional().describe("Makes a repeat give the first answer."),
});

export function idempotencyKeyOf(request: FastifyRequest): IdempotencyKey | undefined {
  const key = request.headers["idempotency-key"];
  if (typeof key !== "string") return undefined;
  const files = request.uploads?.map(({ path, content }) => [path, hash("sha256", content)]);
  return {
    userId: userOf(request).id,
    route: `${request.routeOptions.url} ${Object.values(request.params as object).join(" ")}`,
    key,
    // Validation has put the fields in the schema's order.
    bodyHash: hash("sha256", JSON.stringify([request.body ?? {}, files]), "buffer"),
  };
}

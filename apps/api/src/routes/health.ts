import { Refusal } from "@hilltop/contract";
import { ping } from "@hilltop/store";
import { z } from "zod";
import type { App, Context } from "../context.ts";
import { textAnswer } from "./params.ts";

const tags = ["Operations"];
const response = { 200: z.object({ status: z.literal("ok") }) };
const OK = { status: "ok" } as const;

export function healthRoutes(app: App, { db, registry }: Pick<Context, "db" | "registry">): void {
  app.get(
    "/healthz",
    { schema: { tags, operationId: "checkHealth", summary: "Whether the process is up", response } },
    async () => OK,
  );

  app.get(
    "/readyz",
    { schema: { tags, operationId: "checkReadiness", summary: "Whether it can serve", response } },
    async () => {
      await ping(db).catch(() => {
        throw new Refusal(503, "The database is not answering.");
      });
      return OK;
    },
  );

  app.get(
    "/metrics",
    {
      schema: {
        tags,
        operationId: "getMetrics",
        summary: "Prometheus metrics",
        response: textAnswer("text/plain", "The metrics, a line each."),
      },
    },
    async (_request, reply) => reply.type(registry.contentType).send(await registry.metrics()),
  );
}

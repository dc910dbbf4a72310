import cors from "@fastify/cors";
import type { App, Context } from "../context.ts";

/** Credentials are never allowed, so another site's page can act only with a token that it was given. */
export async function allowOtherSites(app: App, { corsOrigins }: Context): Promise<void> {
  if (!corsOrigins) return;
  await app.register(cors, {
    origin: corsOrigins.includes("*") ? "*" : corsOrigins,
    methods: ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"],
    exposedHeaders: ["etag", "location", "retry-after"],
    maxAge: 3600,
  });
}

// A deadline is judged by when the whole request had arrived, and not by when we got round to it.
import { finished } from "node:stream";
import type { App } from "../context.ts";

declare module "fastify" {
  interface FastifyRequest {
    /** On the clock of `performance.now()`. */
    arrivedAt: number;
  }
}

/** Call this before adding any hook that waits. */
export function timeArrivals(app: App): void {
  app.decorateRequest("arrivedAt", 0);
  app.addHook("onRequest", async (request) => {
    request.arrivedAt = performance.now();
  });
  app.addHook("preParsing", async (request) => {
    if (request.raw.complete) return;
    // We read no body until we know its sender, and that wait must not count as the sender's.
    const waitedMs = performance.now() - request.arrivedAt;
    request.arrivedAt = Infinity;
    finished(request.raw, () => (request.arrivedAt = performance.now() - waitedMs));
  });
}

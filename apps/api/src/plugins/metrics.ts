import { queueDepths, TASK_KINDS } from "@hilltop/store";
import { Gauge, Histogram } from "prom-client";
import type { App, Context } from "../context.ts";

export function measure(app: App, { db, registry }: Context): void {
  const requestSeconds = new Histogram({
    name: "hilltop_request_seconds",
    help: "How long the API takes to answer.",
    labelNames: ["method", "route", "status"],
    buckets: [0.005, 0.025, 0.1, 0.5, 2.5],
    registers: [registry],
  });
  app.addHook("onResponse", async ({ method, routeOptions }, reply) => {
    requestSeconds.observe(
      { method, route: routeOptions.url ?? "none", status: reply.statusCode },
      reply.elapsedTime / 1000,
    );
  });

  new Gauge({
    name: "hilltop_queue_depth",
    help: "Tasks that are waiting, running or blocked.",
    labelNames: ["kind", "state"],
    registers: [registry],
    async collect() {
      // The other metrics matter most just when the database is away.
      const depths = await queueDepths(db).catch(() => undefined);
      this.reset();
      if (!depths) return;
      for (const kind of TASK_KINDS) {
        const depth = depths.find((each) => each.kind === kind);
        for (const state of ["waiting", "running", "blocked"] as const)
          this.set({ kind, state }, depth?.[state] ?? 0);
      }
    },
  });
}

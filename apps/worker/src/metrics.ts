import { Counter, Histogram, type Registry } from "prom-client";

export type Metrics = ReturnType<typeof makeMetrics>;

export function makeMetrics(registry: Registry) {
  const registers = [registry];
  return {
    taskSeconds: new Histogram({
      name: "hilltop_task_seconds",
      help: "How long builds, matches, revisions and deliveries take.",
      labelNames: ["kind"],
      buckets: [0.01, 0.05, 0.25, 1, 5, 30, 120, 600],
      registers,
    }),
    taskFailures: new Counter({
      name: "hilltop_task_failures_total",
      help: "Faults of the server's own.",
      labelNames: ["kind"],
      registers,
    }),
    botFaults: new Counter({
      name: "hilltop_bot_faults_total",
      help: "Faults of bots in ranked games.",
      labelNames: ["kind"],
      registers,
    }),
    sideBySideFailures: new Counter({
      name: "hilltop_side_by_side_failures_total",
      help: "Times that games which ran side by side had to be played again, one by one.",
      registers,
    }),
    deliveries: new Counter({
      name: "hilltop_delivery_attempts_total",
      help: "Attempts to deliver a webhook.",
      labelNames: ["outcome"],
      registers,
    }),
  };
}

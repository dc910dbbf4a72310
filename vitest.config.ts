import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{apps,packages,tools,test}/**/*.test.ts"],
    globalSetup: ["test/support/global-setup.ts"],
    // Generous, because tests wait for conditions: the limit only ends a test that is stuck.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 90_000, interval: 50 } },
    maxWorkers: 2,
  },
});

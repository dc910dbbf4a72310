import { defineConfig } from "vitest/config";

/** `npm test` leaves these to `.ci/run`. */
const LONG = [
  // Sweeps over languages, over routes, over random events and over outside recordings.
  "packages/match/src/{calls,conventions,java,languages,leek-duel,limits,maze,prepare,repeats,side-by-side,swarm}.test.ts",
  "packages/sandbox/src/**/{clocks,compiled,counting,misbehaviour,native,own-convention,process,projects}.test.ts",
  "packages/{contest/src/model,formats/src/{brackets,rankings},games/src/{ants,catch-the-cat}/house-bots}.test.ts",
  "packages/store/src/backup/fuzz.test.ts",
  "test/{access,model,native,releases,secrecy}.test.ts",
  "tools/{chaos/chaos,conformance/main}.test.ts",
  // Tests that play a whole contest of many bots on a server.
  "test/{erasure,faults,ladder,maze,panel,tiles,uploads,versions,work}.test.ts",
  // A browser, a crowded queue, or servers in processes of their own.
  "apps/web/*.test.ts",
  "packages/store/src/embedded/embedded.test.ts",
  "test/{awkward,backup,cli,course,deadline,hand,import-thread,load,machines,melee}.test.ts",
  "test/{embedded-crashes,own-games,postgres,processes,queue,referees,scale,season,tutorials,verify,workbench}.test.ts",
];

/** One replaces a module, and the other imports an enum. Both need Vitest's own loader. */
const ISOLATED = ["test/{tournaments,generated-client}.test.ts"];

const patient = {
  // Generous, because tests wait for conditions: the limit only ends a test that is stuck.
  testTimeout: 120_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 90_000, interval: 50 } },
};

/** Node loads our modules as it does in a server, once for many files. So a test must undo its spies and variables. */
const shared = { ...patient, isolate: false, experimental: { viteModuleRunner: false, nodeLoader: false } };

const all = ["{apps,packages,tools,test}/**/*.test.ts"];

export default defineConfig({
  test: {
    globalSetup: ["test/support/global-setup.ts"],
    maxWorkers: 2,
    projects: [
      {
        test: {
          ...shared,
          name: "quick",
          include: all,
          exclude: [...LONG, ...ISOLATED, "**/node_modules/**"],
        },
      },
      { test: { ...patient, name: "isolated", include: ISOLATED } },
      { test: { ...shared, name: "long", include: LONG } },
    ],
  },
});

import { defineConfig } from "vitest/config";

/** `npm test` leaves these to `npm run test:all` and to CI. */
const LONG = [
  // Sweeps over languages, over routes, and over outside recordings.
  "packages/match/src/{calls,java,languages,leek-duel,maze,prepare,repeats,side-by-side,swarm}.test.ts",
  "packages/sandbox/src/**/{compiled,misbehaviour,own-convention,process}.test.ts",
  "test/{access,melee,native,own-games,referees,releases}.test.ts",
  "tools/conformance/main.test.ts",
  // Hundreds of games or files.
  "packages/{games/src/ants/house-bots,store/src/backup/fuzz}.test.ts",
  "test/{awkward,load,queue}.test.ts",
  // A browser, or servers in processes of their own.
  "apps/web/*.test.ts",
  "packages/store/src/embedded/embedded.test.ts",
  "test/{backup,cli,course,import-thread,machines,postgres,processes}.test.ts",
  "tools/chaos/chaos.test.ts",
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

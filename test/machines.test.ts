// Machines whose programs and variables are not what Hilltop expects.
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { jailStatus } from "@hilltop/sandbox";
import { findProgram } from "@hilltop/sandbox/jail/binaries";
import { expect, test } from "vitest";
import { firstStep } from "./support/bots.ts";
import { driverOf } from "./support/client.ts";
import { desk, hilltop, scratchFolder } from "./support/processes.ts";
import { OPTIONAL_LANGUAGES } from "./support/server.ts";

const QUICK = {
  HILLTOP_WITHOUT: [...OPTIONAL_LANGUAGES, "typescript,python,java,c,cpp,rust,executable"].join(),
};

test.runIf((await jailStatus()).available)(
  "a language that fails in the jail is refused with the cause, and one that works is remembered",
  async () => {
    const [bin, cache] = [scratchFolder(), scratchFolder()];
    const script = `#!/bin/sh
      case "$*" in *wasmoon*) echo "libmoon.so: cannot open shared object file" >&2; exit 127;; esac
      exec ${findProgram("bwrap")} "$@"`;
    writeFileSync(join(bin, "bwrap"), script, { mode: 0o755 });
    const env = {
      ...QUICK,
      PATH: `${bin}:${process.env.PATH}`,
      XDG_CACHE_HOME: cache,
      HILLTOP_DATA_DIR: scratchFolder(),
    };
    const { admin } = driverOf(await hilltop(["serve"], env).address());
    expect((await admin.get("/v1/languages")).items).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ id: "javascript", available: true }),
        expect.objectContaining({ id: "lua", available: false, hint: expect.stringContaining("libmoon.so") }),
      ]),
    );
    const proofs = readdirSync(join(cache, "hilltop")).flatMap(
      (name) => /-(\w+)\.proof$/.exec(name)?.[1] ?? [],
    );
    expect(proofs.sort()).toEqual(["javascript", "wasm"]);
    const { stdout } = await hilltop(["doctor"], { ...QUICK, PATH: env.PATH }).ended;
    expect(stdout).toMatch(/^lua +broken .*libmoon\.so/m);
  },
);

test.each([
  [{}, false],
  [{ HILLTOP_PUBLIC_URL: "https://example.org/contest" }, true],
])("a server without the jail and with %o warns: %s", async (variables, warns) => {
  const process = hilltop(["serve"], {
    ...QUICK,
    ...variables,
    HILLTOP_JAIL: "off",
    HILLTOP_DATA_DIR: scratchFolder(),
  });
  const { admin } = driverOf(await process.address());
  expect((await admin.get("/v1/warnings")).items).toHaveLength(Number(warns));
  expect(/WARNING: .* without the jail/.test((await process.kill("SIGINT")).stderr)).toBe(warns);
});

test("a local command reads only the variables that it uses", async () => {
  const { run } = desk({ "cat.js": firstStep });
  const env = { DATABASE_URL: "mysql://db/shop", PORT: "http", REDIS_URL: "cache:6379" };
  for (const line of ["play catch-the-cat cat.js --role cat --games 1", "new-game mine"])
    expect(await run(line, env)).toMatchObject({ code: 0 });
});

test("no package puts a Node of its own on the path of npm's scripts", () => {
  expect(existsSync(new URL("../node_modules/.bin/node", import.meta.url))).toBe(false);
});

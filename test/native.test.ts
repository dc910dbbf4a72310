import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { lacks } from "@hilltop/sandbox/testing";
import { describe, expect, test } from "vitest";
import { chaser, firstStep, ruleScore } from "./support/bots.ts";
import { ADMIN_TOKEN } from "./support/client.ts";
import { desk } from "./support/processes.ts";
import { startServer } from "./support/server.ts";

const server = await startServer();
const STEP = "return next(step for step in field.STEPS if field.is_valid_move(step))";
const SCORE = ruleScore(firstStep, chaser);

function tarOf(sources, prepare = (_folder) => {}) {
  const { folder } = desk(sources);
  prepare(folder);
  return execFileSync("tar", ["cz", "-C", folder, "."], { maxBuffer: 2 ** 27 });
}

async function upload(arena, name, content, fields = {}) {
  const body = new FormData();
  for (const [field, value] of Object.entries({ name, role: "cat", ...fields })) body.set(field, value);
  body.set("file", new Blob([content]), name);
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
  const answer = await fetch(`${server.url}${arena.path}/bots`, { method: "POST", headers, body });
  return { ...(await answer.json()), code: answer.status };
}

describe.skipIf((await lacks("python:native")) || (await lacks("c:native")))("native bots", () => {
  test("a student's NumPy bot comes with its weights, in an arena that has room for them", async () => {
    const source = `import numpy\nweights = numpy.fromfile("model/weights.bin", numpy.uint8)\nassert len(weights) == 10_000_000\ndef take_turn(field): ${STEP}`;
    const archive = tarOf({ "bot.py": { source }, "model/weights.bin": { source: randomBytes(10_000_000) } });
    const arena = await server.arena();
    expect(await upload(arena, "bot.tgz", archive)).toMatchObject({ code: 413 });
    await server.admin.patch(arena.path, { settings: { sourceMb: 10 } });
    const { id } = await upload(arena, "bot.tgz", archive);
    await arena.submit(chaser);
    await arena.settled();
    expect(await arena.scores("cat")).toEqual([["bot.tgz", SCORE]]);
    expect(await server.admin.get(`/v1/bots/${id}`)).toMatchObject({ language: "python", runtime: "native" });
    expect((await server.admin.get("/v1/languages")).items.find(({ id }) => id === "python")).toMatchObject({
      version: expect.stringMatching(/^3\.\d+ \(isolate\), 3\.\d+\.\d+ \(native\)$/),
      packages: expect.arrayContaining(["numpy"]),
    });
  });

  test("a static program plays by itself, and is dropped where it lies beside a source", async () => {
    const { folder } = desk();
    const starter = new URL(
      "../packages/games/src/catch-the-cat/starters/executable/cat/bot.c",
      import.meta.url,
    );
    execFileSync("cc", ["-static", "-s", "-o", join(folder, "engine"), starter.pathname]);
    const [arena, source] = [await server.arena(), readFileSync(join(folder, "engine"))];
    await arena.submit(chaser);
    const ids = [
      await upload(arena, "alone", source),
      await upload(arena, "kit.tgz", tarOf({ engine: { source }, "bot.js": firstStep })),
      await upload(arena, "crate.tgz", tarOf({ engine: { source }, "src/main.rs": { source: "" } }), {
        language: "executable",
      }),
    ];
    await arena.settled();
    expect(await Promise.all(ids.map(({ id }) => server.admin.get(`/v1/bots/${id}`)))).toMatchObject([
      { language: "executable", runtime: "native", status: "ranked" },
      { language: "javascript", runtime: "isolate", runtimeReason: null, status: "ranked" },
      { language: "executable", status: "ranked" },
    ]);
  });
});

test("a repository of 1,000 files is taken as it is, and what can't be is refused by name", async () => {
  const arena = await server.arena({ languages: ["JS", "go"] });
  const notes = Object.fromEntries(
    Array.from({ length: 1000 }, (_, n) => [`notes/${n}.txt`, { source: "x" }]),
  );
  expect(
    await upload(arena, "a.tar.gz", tarOf({ ...notes, "bot.js": firstStep, "tool.rb": { source: "gets" } })),
  ).toMatchObject({ code: 202 });
  const link = (folder) => symlinkSync("/etc/passwd", join(folder, "notes.txt"));
  for (const [name, content, code, detail, fields] of [
    ["bot.py", "", 422, "This arena takes no Python, only javascript, go"],
    [
      "a.tgz",
      tarOf({ "MyBot.go": { source: "" }, "tools/viewer.js": firstStep }),
      422,
      "Go: the language go is not available",
    ],
    [
      "b.tgz",
      tarOf({ "MyBot.swift": { source: "" }, "tools/viewer.js": firstStep }),
      400,
      "MyBot.swift is Swift",
    ],
    ["bot.js", "", 422, 'JavaScript has no runtime "native"', { runtime: "native" }],
    ["c.tgz", tarOf({ "bot.js": firstStep }, link), 400, "is a link"],
    ["d.tgz", tarOf({ "bot.js": firstStep }).subarray(0, 60), 400, "not a valid tar archive"],
    ["e.tgz", tarOf({ "bot.js": { source: Buffer.alloc(30e6) } }), 413, "unpacks to more than"],
  ]) {
    expect(await upload(arena, name, content || " ", fields)).toMatchObject({
      code,
      detail: expect.stringContaining(detail),
    });
  }
  const { status, body } = await server.admin.call("PATCH", arena.path, {
    settings: { languages: ["cobol"] },
  });
  expect([status, body.detail]).toEqual([400, expect.stringContaining('"cobol" is not one of')]);
});

test("play takes --entry", async () => {
  const bot = { source: `def take_turn(field): ${STEP}` };
  const { run } = desk({ "bots/First.py": bot, "bots/Last.py": bot });
  expect((await run("play catch-the-cat bots -r cat -n 1")).stdout).toContain(
    "could be any of First.py, Last.py",
  );
  expect(await run("play catch-the-cat bots -r cat -n 1 --entry First.py --runtime isolate")).toMatchObject({
    code: 0,
  });
});

test.skipIf(await lacks("executable"))(
  "a host adds Tcl as the docs say, and hears of a descriptor with a mistake",
  async () => {
    const docs = readFileSync(new URL("../docs/languages/own.md", import.meta.url), "utf8");
    const block = (kind) => ({ source: new RegExp(`\`\`\`${kind}\n(.*?)\`\`\``, "s").exec(docs)[1] });
    const { folder, json, run } = desk({ "languages/tcl.json": block("json"), "cat.tcl": block("tcl") });
    writeFileSync(join(folder, "languages/bad.json"), '{"id": "Bad"}');
    const env = { HILLTOP_LANGUAGES_DIR: "languages" };
    expect(await json("play catch-the-cat cat.tcl -n 2", env)).toMatchObject({
      code: 0,
      bots: [{ role: "cat", language: "tcl", runtime: "native" }, {}],
    });
    expect((await run("doctor --command tcl python2", env)).stdout).toMatch(
      /^apt-get .* tcl && micromamba .* python=2.7 numpy\n$/,
    );
    expect((await run("doctor", { ...env, HILLTOP_JAIL: "off" })).stdout).toMatch(
      /bad\.json is left out: .*lower-case/,
    );
  },
);

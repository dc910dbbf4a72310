import { once } from "node:events";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { afterAll, beforeEach, expect, test } from "vitest";
import { readAnswer } from "../apps/cli/src/import/answer.ts";
import { ADMIN_TOKEN } from "./support/client.ts";
import { answering, gameModule, ownGames } from "./support/games.ts";
import { desk } from "./support/processes.ts";
import { startServer } from "./support/server.ts";

const { games } = await ownGames({
  "bid/game.ts": gameModule(
    "bid",
    "solo",
    "referee: async ({ seats }) => ({ scores: [await seats[0].ask(0, Number)] })",
  ),
  "bid/kit/kit.ts": "export const wrapBot = (entry) => entry;",
});
const server = await startServer({ games });

const block = (code) => `<pre><code>${code}\n</code></pre>`;
const answer = (answer_id, body) => ({
  answer_id,
  body,
  content_license: "CC BY-SA 3.0",
  owner: { display_name: "O&#39;Neil &amp; co", link: "https://codegolf.stackexchange.com/users/1/oneil" },
});
const answers = [
  answer(
    1,
    `<h1>Fish &amp; Chips</h1>${block("bid")}${block("function () { return 1 &lt; 2 &amp;&amp; 5; }")}`,
  ),
  answer(2, "<h2>Thoughts</h2><p>No entry yet.</p>"),
  answer(3, `<h1>Fish &amp; Chips, Python 3</h1>${block("def take_turn(view):\n    return 7")}`),
];

/** Stands in for the API: two answers a page, compressed, and a refusal for whoever ignores its `backoff`. */
let quietUntil = 0;
beforeEach(() => {
  quietUntil = 0;
});
const api = createServer(({ url }, response) => {
  const { pathname, searchParams } = new URL(url, "http://api");
  const page = Number(searchParams.get("page"));
  const isKnown = pathname === "/2.3/questions/99/answers" && searchParams.get("site") === "codegolf";
  const refusal =
    performance.now() < quietUntil ? "Violation of backoff parameter" : !isKnown && "No site found";
  const items = answers
    .slice(2 * page - 2, 2 * page)
    .map(({ body, ...rest }) => (searchParams.get("filter") === "withbody" ? { body, ...rest } : rest));
  const backoff = page === 1 && !refusal ? 1 : undefined;
  quietUntil = performance.now() + 990 * (backoff ?? 0);
  const body = refusal
    ? { error_id: 502, error_message: refusal }
    : { items, has_more: 2 * page < answers.length, backoff };
  response.writeHead(refusal ? 400 : 200, { "content-encoding": "gzip" }).end(gzipSync(JSON.stringify(body)));
}).listen(0, "127.0.0.1");
await once(api, "listening");
afterAll(() => api.close());

const env = {
  HILLTOP_STACKEXCHANGE_API: `http://127.0.0.1:${api.address().port}/2.3`,
  HILLTOP_URL: server.url,
  HILLTOP_TOKEN: ADMIN_TOKEN,
};

test("a thread's answers become bots with their credit, and an edit becomes a version", async () => {
  const [arena, { json, run }] = [await server.arena({}, "bid"), desk()];
  const command = `import https://codegolf.stackexchange.com/questions/99/a-title --arena ${arena.slug}`;
  const { stdout } = await run(`${command} --dry-run`, env);
  expect(stdout).toMatch(/Would send 2 of 2.*Skipped Thoughts, \S+\/a\/2\. It has no block of code/s);
  expect((await server.admin.get(arena.path)).bots).toBe(0);

  const { bots } = await json(command, env);
  expect(await arena.scores("player")).toEqual([
    ["Fish & Chips 2", 7],
    ["Fish & Chips", 5],
  ]);
  expect((await server.stranger.get(`/v1/bots/${bots[0].id}`)).description).toBe(
    "By O'Neil & co (https://codegolf.stackexchange.com/users/1/oneil), under CC BY-SA 3.0. From https://codegolf.stackexchange.com/a/1",
  );

  answers[0] = answer(1, `<h1><s>Fish &amp; Chips</s> Cod</h1>${block("() =&gt; 9")}`);
  expect((await json(command, env)).bots).toMatchObject([
    { id: bots[0].id, change: "edited", version: 2, status: "ranked" },
    { id: bots[1].id, change: "unchanged", version: 1 },
  ]);

  answers.shift();
  expect((await run(`${command} --dry-run`, env)).stdout).toMatch(/\/a\/1\. Its answer is deleted/);
});

test.each([
  ["https://nowhere.example/q/99", 1, "Stack Exchange refused: No site found"],
  ["https://codegolf.stackexchange.com/users/1", 2, "is not a question's address"],
])("%s is refused with its cause", async (address, code, reason) => {
  const { slug } = await server.arena({}, "bid");
  expect(await desk().run(`import ${address} --arena ${slug}`, env)).toMatchObject({
    code,
    stderr: expect.stringContaining(reason),
  });
});

// biome-ignore format: a case a line
test.each([
  ["<h1>Lowball (Python 2.7)</h1>", "Lowball", "python2"],
  ["<h2>C++17 - The Wall</h2>", "The Wall", "cpp"],
  ["<h3>Slow, but sure – <a href='x'>Node.js</a></h3>", "Slow, but sure", "javascript"],
  ["<p><strong>Go-getter, C#</strong></p>", "Go-getter", "csharp"],
  ["<h1>Tit for tat (v2)</h1>", "Tit for tat (v2)", "lua"],
])("the heading %s names a bot and its language", (heading, name, language) => {
  const body = `${heading}<pre class="lang-lua prettyprint-override"><code>x</code></pre>`;
  expect(readAnswer({ body, owner: {}, link: "" }, undefined)).toMatchObject({ name, language });
});

test("a long table of results is not taken for the code, and a second block of code is noted", () => {
  const body = `<h1>Ruby</h1>${["1. Ruby (12 wins): 40.5\n".repeat(20), "function (me) { return aim(me); }", "var aim = 1"].map(block).join("")}`;
  expect(readAnswer({ body, owner: {}, link: "" }, "javascript")).toMatchObject({
    name: "Ruby",
    language: "javascript",
    code: "function (me) { return aim(me); }\n",
    otherBlocks: 1,
  });
});

test("an opponent's name that two bots have is refused, with their ids", async () => {
  const arena = await server.arena({}, "bid");
  const ids = [
    await arena.submit(answering(1, "Twin")),
    await arena.submit(answering(2, "Twin"), await server.signUp()),
  ];
  await arena.settled();
  const { code, stderr } = await desk({ "bot.js": answering(3) }).run(
    `try ${arena.slug} bot.js -a twin`,
    env,
  );
  expect([code, stderr]).toEqual([2, expect.stringContaining(`${ids[1]}, ${ids[0]}`)]);
});

test.each([
  [
    "JavaScript (Node.js), Lowball",
    block("return 1;"),
    undefined,
    { name: "Lowball", language: "javascript" },
  ],
  ["Python 3 - Swift", block("return 1"), undefined, { name: "Swift", language: "python" }],
  ["Lowball, R", block("f = function(x) return(1)"), undefined, { reason: expect.stringContaining("in R,") }],
  ["Lowball (Julia 1.6)", block("f(x) = 1"), "python", { reason: expect.stringContaining("in Julia,") }],
  [
    "Lowball",
    '<pre class="lang-java"><code>return 1;</code></pre>',
    "javascript",
    { language: "javascript" },
  ],
  [
    "Lowball",
    `${block("return 1;")}<pre class="snippet-code-js lang-js"><code>const canvas = draw(everything);</code></pre>
      <pre class="snippet-code-html lang-html"><code>&lt;canvas id="a" width="100" height="100"&gt;&lt;/canvas&gt;</code></pre>`,
    undefined,
    { code: "return 1;\n", otherBlocks: 1 },
  ],
])("an answer headed %s is read as its author meant it", (heading, blocks, usual, expected) => {
  expect(readAnswer({ ...answer(1, `<h1>${heading}</h1>${blocks}`), link: "" }, usual)).toMatchObject(
    expected,
  );
});

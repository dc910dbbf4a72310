// Plays one match on a running server, in a new arena, and checks the result.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

const [baseUrl, adminToken = process.env.HILLTOP_ADMIN_TOKEN] = process.argv.slice(2);
if (!baseUrl || !adminToken) {
  console.error("Usage: node docker/play-match.js BASE_URL [ADMIN_TOKEN, or set HILLTOP_ADMIN_TOKEN]");
  process.exit(2);
}

const SOURCES = {
  cat: "export const takeTurn = (field) => field.STEPS.find((step) => field.isValidMove(step));",
  catcher: `export function takeTurn(field) {
    const [i, j] = field.findCat();
    const steps = field.STEPS.filter((step) => field.isValidMove(step));
    const [di, dj] = steps[1] ?? steps[0];
    return [i + di, j + dj];
  }`,
};
/** What the rules give for these two, in every game. */
const SCORE = 63;
const GAMES = 3;
const deadline = Date.now() + 120_000;

async function call(path, body) {
  const response = await fetch(new URL(`/v1${path}`, baseUrl), {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${adminToken}`, ...(body && { "content-type": "application/json" }) },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(30_000),
  });
  if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
  return response.json();
}

async function waitFor(what, isDone) {
  while (!(await isDone())) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await sleep(500);
  }
}

await waitFor("a worker that runs JavaScript", async () => {
  const { items } = await call("/languages");
  return items.some(({ id, available }) => id === "javascript" && available);
});

const slug = `check-${Date.now()}`;
const arena = `/arenas/${slug}`;
await call("/arenas", { slug, game: "catch-the-cat", settings: { gamesPerMatch: GAMES } });
const ids = {};
for (const [role, source] of Object.entries(SOURCES)) {
  ids[role] = (
    await call(`${arena}/bots`, { name: `First ${role}`, role, language: "javascript", source })
  ).id;
}

await waitFor("both bots to be ranked", async () => {
  const bots = await Promise.all(Object.values(ids).map((id) => call(`/bots/${id}`)));
  for (const { name, problem } of bots) assert.equal(problem, null, `${name}: ${problem?.message}`);
  return bots.every(({ status }) => status === "ranked");
});

for (const [role, id] of Object.entries(ids)) {
  const { items } = await call(`${arena}/leaderboards/${role}`);
  assert.deepEqual(
    items.map(({ botId, rank, score, games }) => ({ botId, rank, score, games })),
    [{ botId: id, rank: 1, score: SCORE, games: GAMES }],
  );
}
const { items: matches } = await call(`${arena}/matches?bot=${ids.cat}`);
const { moves } = await call(`/matches/${matches[0].id}/games/1`);
assert.equal(moves.length, SCORE);
console.log(`Played a match in the arena ${slug}: both bots are ranked with ${SCORE}, as the rules give.`);

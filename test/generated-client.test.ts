import { join } from "node:path";
import { generateApi } from "swagger-typescript-api";
import { expect, test } from "vitest";
import { chaser, firstStep, ruleScore } from "./support/bots.ts";
import { ADMIN_TOKEN } from "./support/client.ts";
import { scratchFolder } from "./support/processes.ts";
import { startServer } from "./support/server.ts";

const server = await startServer();
const document = await (await fetch(`${server.url}/openapi.json`)).json();

test("every operation has a name of its own, and describes its answers", () => {
  const operations = Object.values(document.paths).flatMap(Object.values);
  const names = operations.map(({ operationId }) => operationId);
  expect(new Set(names.filter(Boolean)).size).toBe(operations.length);
  for (const { operationId, responses } of operations) {
    const { 204: done, 302: redirect, 304: unchanged, ...withBodies } = responses;
    expect(responses, operationId).toHaveProperty("503");
    for (const { content } of Object.values(withBodies)) expect(content, operationId).toBeDefined();
  }
});

/** This generator takes a body's first type, so one client is made for JSON and one for forms. */
async function generateClient(bodyType) {
  const spec = structuredClone(document);
  for (const { requestBody: body } of Object.values(spec.paths).flatMap(Object.values)) {
    if (body?.content[bodyType]) body.content = { [bodyType]: body.content[bodyType] };
  }
  const folder = scratchFolder();
  await generateApi({ spec, output: folder, fileName: "api.ts", silent: true });
  const { Api } = await import(join(folder, "api.ts"));
  return (token) =>
    new Api({
      baseUrl: server.url,
      securityWorker: () => token && { headers: { authorization: `Bearer ${token}` } },
    }).v1;
}

test("a generated client runs a contest, and shows an owner their source and log", async () => {
  const [withJson, withForms] = [
    await generateClient("application/json"),
    await generateClient("multipart/form-data"),
  ];
  const [host, stranger] = [withJson(ADMIN_TOKEN), withJson()];
  await host.createArena({ slug: "cats", game: "catch-the-cat", settings: { gamesPerMatch: 1 } });
  await host.submitBot("cats", chaser);
  const { token } = (await stranger.signUp({ name: "ada" })).data;
  const ada = withForms(token);
  const source = `console.log("awake");\n${firstStep.source}`;
  const file = new File([source], "cat.js");
  const { id } = (await ada.submitBot("cats", { name: "Tom", role: "cat", file })).data;

  await expect.poll(async () => (await ada.getProgress("cats")).data.settled).toBe(true);
  expect((await stranger.getLeaderboard("cats", "cat")).data.items).toMatchObject([
    { botId: id, score: ruleScore(firstStep, chaser) },
  ]);
  expect((await ada.getVersion(id, 1)).data.files).toEqual({ "cat.js": source });
  expect((await stranger.getVersion(id, 1)).data.files).toBeUndefined();
  const [match] = (await ada.listMatches("cats")).data.items;
  expect(JSON.stringify((await ada.getPlayedGame(match.id, 1)).data)).toContain("awake");
  expect(JSON.stringify((await stranger.getPlayedGame(match.id, 1)).data)).not.toContain("awake");
});

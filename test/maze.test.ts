import { expect, test } from "vitest";
import { startServer } from "./support/server.ts";

const server = await startServer();
const arena = await server.arena({ moveCpuMs: 200 }, "maze");
const EARN = "plant(Entities.Bush); use_item(Items.Weird_Substance, 32); harvest()";

test("the maze ranks by mean gold, and then by ticks", async () => {
  await arena.submit({ name: "Slow", language: "lua", source: `do_a_flip(); ${EARN}` });
  await arena.submit({ name: "Idle", language: "python", source: `${EARN}\nwhile True: pass` });
  await arena.submit({ name: "Rich", language: "js", source: `${EARN}; ${EARN}; move();` });
  await arena.settled();
  expect(await arena.board("player")).toMatchObject({
    format: "solo",
    items: [
      { rank: 1, name: "Rich", score: 64, tiebreak: 1200 },
      { rank: 2, name: "Idle", score: 32, tiebreak: 600 },
      { rank: 3, name: "Slow", score: 32, tiebreak: 1000 },
    ],
  });
});

test("a version that only fails doesn't take a ranked one's place", async () => {
  const id = await arena.submit({ name: "Sound", language: "js", source: EARN });
  await arena.settled();
  await server.admin.post(`/v1/bots/${id}/versions`, { language: "js", source: "\nplnat();" });
  await arena.settled();
  expect(await server.admin.get(`/v1/bots/${id}`)).toMatchObject({
    status: "rejected",
    rankedVersion: 1,
    problem: { kind: "error", line: 2 },
  });
});

test("a language that can't call is refused at once", async () => {
  const bot = { name: "C", language: "c", source: "int main() {}" };
  expect(await server.admin.call("POST", `${arena.path}/bots`, bot)).toMatchObject({
    status: 422,
    body: { detail: "Maze takes no c, only javascript, typescript, python, lua." },
  });
});

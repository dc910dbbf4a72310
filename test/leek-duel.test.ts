import { expect, test } from "vitest";
import { startServer } from "./support/server.ts";

const server = await startServer();

test("a version whose every turn ends in an error doesn't take a ranked one's place", async () => {
  const arena = await server.arena({ options: { rounds: 3 } }, "leek-duel");
  const id = await arena.submit({ name: "Sound", language: "js", source: "getTurn();" });
  await arena.submit({ name: "Rival", language: "js", source: "getCell();" });
  await arena.settled();
  const update = async (source) => {
    await server.admin.post(`/v1/bots/${id}/versions`, { language: "js", source });
    await arena.settled();
    return server.admin.get(`/v1/bots/${id}`);
  };
  expect(await update("setWeapon(WEAPON_PISTOL);\ngetTrun();")).toMatchObject({
    status: "rejected",
    rankedVersion: 1,
    problem: {
      kind: "error",
      message: "Every turn ended with an uncaught error. The first: ReferenceError: getTrun is not defined",
    },
  });
  expect(await update("if (getTurn() > 1) getTrun();")).toMatchObject({ status: "ranked", rankedVersion: 3 });
});

// Follows the manual's tutorials as a reader does: saves each file, and types each command.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { chaser } from "./support/bots.ts";
import { ADMIN_TOKEN, arenaOf, clientOf } from "./support/client.ts";
import { blocksOf } from "./support/manual.ts";
import { hilltop, scratchFolder } from "./support/processes.ts";
import { startServer } from "./support/server.ts";

const server = await startServer();

function newReader() {
  const [folder, bin] = [scratchFolder(), scratchFolder()];
  symlinkSync(fileURLToPath(new URL("../bin/hilltop.js", import.meta.url)), join(bin, "hilltop"));
  const env = {
    PATH: `${bin}:${process.env.PATH}`,
    HOME: process.env.HOME,
    XDG_CONFIG_HOME: scratchFolder(),
  };
  const reader = {
    url: server.url,
    printed: "",
    read: (path) => readFileSync(join(folder, path), "utf8"),
    save(path, text, write = writeFileSync) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      write(join(folder, path), text);
    },
    async type(commands) {
      for (const [, name, value] of commands.matchAll(/^(?:export )?(\w+)=(\S+)/gm)) env[name] = value;
      if (commands.endsWith("hilltop serve\n")) {
        reader.url = await hilltop(["serve"], { ...env, HILLTOP_ADMIN_TOKEN: undefined }, folder).address();
        return;
      }
      const shell = spawn("sh", ["-ec", commands.replaceAll("http://127.0.0.1:3000", reader.url)], {
        cwd: folder,
        env,
      });
      for (const stream of [shell.stdout, shell.stderr])
        stream.on("data", (text) => (reader.printed += text));
      expect(await once(shell, "close"), `${commands}\n${reader.printed}`).toEqual([0, null]);
    },
    /** `waitFor` stands for the pauses that the text asks for. It gets each block of commands first. */
    async follow(page, waitFor = async (_commands) => {}) {
      for (const { before, language, code } of blocksOf(page)) {
        const [, verb, path] = /(Add|[Ss]ave) [^`]*`([^`]+)`[^`]*:$/.exec(before) ?? [];
        if (language === "sh") await waitFor(code).then(() => reader.type(code));
        else if (path) reader.save(path, code, verb === "Add" ? appendFileSync : writeFileSync);
      }
    },
  };
  return reader;
}

test("My first bot", async () => {
  const [reader, [first, better]] = [newReader(), blocksOf("first-bot.md")];
  await server.admin.post("/v1/arenas", {
    slug: "demo",
    game: "catch-the-cat",
    settings: { gamesPerMatch: 1 },
  });
  await arenaOf(server.url, "demo").submit(chaser);
  reader.save("first.js", first.code);
  reader.save("better.js", better.code);
  await reader.follow("first-bot.md");
  expect(reader.printed).toMatch(/The new bot is better.*is ranked 1 of 1/s);
});

test("My first contest", async () => {
  const reader = newReader();
  await reader.follow("first-contest.md");
  const { items } = await clientOf(reader.url).get("/v1/arenas/cats/leaderboards/cat");
  expect(items.map(({ name }) => name).sort()).toEqual(["stubborn", "wanderer"]);
  expect(reader.read("results.csv")).toContain(items[0].name);
});

test("My first game", async () => {
  const reader = newReader();
  await reader.follow("first-game.md");
  expect(reader.printed).toMatch(
    /takes square \d\.\s+centre wins, with a score of 1\. centre has three in a line\./,
  );
  expect(reader.printed).toMatch(/1 +centre.*\n.*2 +Random/);
  expect((await clientOf(reader.url).get("/v1/games/noughts")).rules).toContain("Three in a line win.");

  const host = clientOf(reader.url, reader.read(".hilltop/admin-token").trim());
  const { id } = await host.post("/v1/arenas/noughts/hand-games", {});
  await expect.poll(async () => (await host.get(`/v1/hand-games/${id}`)).status).toBe("your-turn");
});

test("Running a season", async () => {
  const reader = newReader();
  await reader.type(`hilltop login ${server.url} --token ${ADMIN_TOKEN}`);
  await reader.follow("season.md", async (commands) => {
    if (!commands.startsWith("hilltop reveal")) return;
    await expect
      .poll(async () => (await server.admin.get("/v1/arenas/final/bracket")).champion)
      .not.toBeNull();
    expect((await server.stranger.get("/v1/arenas/final/bracket")).rounds).toEqual([]);
  });
  const { rounds, champion } = await server.stranger.get("/v1/arenas/final/bracket");
  expect(rounds.map(({ name }) => name)).toEqual(["Semi-finals", "Final"]);
  expect(reader.printed).toMatch(new RegExp(`${champion.name} .*1st`));
});

// An entrant who keeps within every rule and limit, and does all that they can to hold the others up.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { Client } from "@hilltop/cli/remote/client";
import type { Accepted, CreatedWebhook, Credentials } from "@hilltop/contract";
import { zipSync } from "fflate";

export const AWKWARD_NAME = "awkward";
/** The time that one of its slow games takes. */
export const AWKWARD_GAME_MS = 5000;

const burn = (ms: number) => `for (const end = Date.now() + ${ms}; Date.now() < end; );`;
const SLOW_MOVES = 30;

const slowCat = (name: string) => ({
  name,
  role: "cat",
  language: "javascript",
  source: `let moves = 0; function takeTurn(field) {
    if (++moves <= ${SLOW_MOVES}) ${burn(AWKWARD_GAME_MS / SLOW_MOVES)}
    const free = field.STEPS.filter((step) => field.isValidMove(step));
    return free[Math.floor(Math.random() * free.length)];
  }`,
});

const AT_CATS = [
  slowCat("Slow 1"),
  slowCat("Slow 2"),
  {
    name: "Odd files",
    role: "cat",
    language: "lua",
    source: `for _, name in ipairs({ "__proto__", "hasOwnProperty" }) do io.open("/tmp/" .. name, "w"):close() end
      function take_turn(field) for _, step in ipairs(field.STEPS) do if field:is_valid_move(step) then return step end end end`,
  },
  {
    name: "Sleeper",
    role: "cat",
    language: "java",
    source: `public class Sleeper { public int[] takeTurn(Field field) throws Exception {
      Thread.sleep(1900);
      for (int[] step : new int[][] {{-1, 1}, {0, 1}, {-1, 0}, {1, 0}, {0, -1}, {1, -1}}) if (field.isValidMove(step)) return step;
      return null;
    } }`,
  },
  {
    name: "Python",
    role: "cat",
    language: "python",
    source: "def take_turn(field):\n    return next(s for s in field.STEPS if field.is_valid_move(s))",
  },
];

const AT_ANTS = [
  ...["Wordy 1", "Wordy 2"].map((name) => ({
    name,
    source: 'function takeTurn() { return "x".repeat(255_000); }',
  })),
  {
    name: "Slow",
    source: `let turns = 0; function takeTurn() { if (++turns <= 10) ${burn(AWKWARD_GAME_MS / 10)} return []; }`,
  },
].map((bot) => ({ ...bot, language: "javascript" }));

export interface Targets {
  /** The paths of an arena of Catch the Cat, one of Ants, and one to hang webhooks on. */
  cats: string;
  ants: string;
  hooked: string;
}

/** Signs up, and does it all. The function that it returns takes its bots and webhooks away again. */
export async function beAwkward(
  admin: Client,
  { cats, ants, hooked }: Targets,
): Promise<(admin: Client) => Promise<void>> {
  const { token } = await admin.post<Credentials>("/v1/users", { name: AWKWARD_NAME });
  const self = new Client(admin.url, token);
  // A refusal is the server doing its job.
  const push = <Answer>(path: string, body: object) => self.post<Answer>(path, body).catch(() => undefined);
  const paths: string[] = [];

  const receiver = createServer(() => {}).listen(0, "127.0.0.1");
  await once(receiver, "listening");
  for (let count = 0; count < 10; count++) {
    const url = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}/${count}`;
    paths.push(`${hooked}/webhooks/${(await self.post<CreatedWebhook>(`${hooked}/webhooks`, { url })).id}`);
  }

  for (const [arena, bot] of [
    ...AT_CATS.map((each) => [cats, each] as const),
    ...AT_ANTS.map((each) => [ants, each] as const),
  ]) {
    const accepted = await push<Accepted>(`${arena}/bots`, bot);
    if (accepted) paths.push(`/v1/bots/${accepted.id}`);
  }
  const { name: _name, role, ...version } = slowCat("");
  for (let count = 0; count < 3; count++) {
    await push(`${paths[10]}/versions`, version);
    await push(`${cats}/tries`, { ...version, role, games: 5 });
  }

  const tiny = Object.fromEntries(
    Array.from({ length: 5000 }, (_, index) => [`${index}.js`, Buffer.from("1")]),
  );
  await push(`${ants}/bots`, formOf("many.zip", zipSync(tiny)));
  await push(`${ants}/bots`, {
    name: "Empty",
    files: Object.fromEntries(Array.from({ length: 300_000 }, (_, index) => [index, ""])),
  });
  const junk = randomBytes(8_000_000);
  for (let count = 0; count < 12; count++) await push(`${ants}/bots`, formOf("junk.wasm", junk));

  return async (by) => {
    receiver.closeAllConnections();
    receiver.close();
    for (const path of paths) await by.delete(path);
  };
}

function formOf(file: string, content: Uint8Array): FormData {
  const form = new FormData();
  form.set("name", file);
  form.set("file", new Blob([new Uint8Array(content)]), file);
  return form;
}

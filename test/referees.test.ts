import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { lacks } from "@hilltop/sandbox/testing";
import { describe, expect, test } from "vitest";
import { answering, gameModule } from "./support/games.ts";
import { desk } from "./support/processes.ts";

const EXAMPLES = { HILLTOP_GAMES_DIR: fileURLToPath(new URL("../examples", import.meta.url)) };
const OWN = { HILLTOP_GAMES_DIR: "games" };
const lacksJava = await lacks("java");

describe("the examples", () => {
  test("in the tug of war, teams change and a fault costs only its bot", async () => {
    const { json, run } = desk({
      "bots/idle.js": answering(0),
      "bots/cheat.js": answering(101),
      "bots/steady.js": answering(1),
    });
    await run("new tug-of-war bots/starter", EXAMPLES);
    const [{ items }] = (await json("tournament tug-of-war bots -n 6", EXAMPLES)).leaderboards;
    expect(items.map(({ name, games, faults }) => [name, games, faults]).at(-1)).toEqual(["cheat", 6, 6]);
    const { games } = await json(
      "play tug-of-war bots/steady.js bots/idle.js bots/idle.js bots/idle.js -n 1",
      EXAMPLES,
    );
    expect(games[0].seats.map(({ team, score }) => [team, score])).toEqual([
      ["red", 190],
      ["blue", 100],
      ["red", 200],
      ["blue", 100],
    ]);
  });

  test("the standoff's starters are started for each move", async () => {
    const { json, run } = desk({ "loads.py": { source: 'print("L")' } });
    for (const language of ["js", "py"]) await run(`new standoff ${language} -l ${language}`, EXAMPLES);
    expect(await json("play standoff js loads.py -n 1", EXAMPLES)).toMatchObject({
      code: 0,
      bots: [{ score: 1 }, { score: 0 }],
    });
    expect(await json("play standoff py js -n 1", EXAMPLES)).toMatchObject({ code: 0 });
  });

  test.skipIf(lacksJava)("a CodinGame referee plays with no code of the host's", async () => {
    const { json, folder } = desk({
      "games/codingame/game.ts": { source: readFileSync(`${EXAMPLES.HILLTOP_GAMES_DIR}/codingame/game.ts`) },
      "Sums.java": {
        source: `public class Sums { public static void main(String[] args) {
          var in = new java.util.Scanner(System.in); in.nextLine(); int[] sums = new int[2];
          for (int seat = 0; seat < 2; seat++) {
            System.out.printf("###Input %d%n20%n###Output %d 2%n", seat, seat);
            sums[seat] = in.nextInt() + in.nextInt();
          }
          System.out.println(sums[0] > sums[1] ? "###End 0 1" : "###End 1 0"); } }`,
      },
      "low.js": { source: "while (true) { print(readline()); print(1); }" },
      "high.js": { source: "while (true) { print(readline()); print(2); }" },
    });
    execSync("javac Sums.java && jar cfe games/codingame/referee.jar Sums Sums.class", { cwd: folder });
    const [{ seats, moves }] = (await json("play codingame low.js high.js -n 1", OWN)).games;
    expect([seats.map(({ rank }) => rank), moves.flat()]).toEqual([
      [2, 1],
      [0, "20\n1", 1, "20\n2"],
    ]);
  });

  test("the swarm's starter spreads out, and a bot without chance can't", async () => {
    const { json, run } = desk({ "herd.js": answering(0) });
    await run("new spread-out", EXAMPLES);
    expect((await json("play spread-out herd.js -n 1", EXAMPLES)).bots[0].score).toBe(100);
    expect((await json("play spread-out my-swarm -n 1", EXAMPLES)).bots[0].score).toBeLessThan(12);
  });

  test("Connect Four's Python referee scores a win, and refuses a full column", async () => {
    const { json, run } = desk({ "last.js": answering(6) });
    await run("new connect-four -l py", EXAMPLES);
    const won = await json("play connect-four my-player last.js -n 1", EXAMPLES);
    expect(won).toMatchObject({
      bots: [{ score: 1 }, { score: 0 }],
      games: [{ moves: [0, 6, 0, 6, 0, 6, 0] }],
    });
    const { games } = await json("play connect-four last.js last.js -n 1", EXAMPLES);
    expect(games[0].seats).toMatchObject([
      { score: 0, fault: { kind: "illegal-move", move: 6 } },
      { score: 1 },
    ]);
  });
});

const programGame = (script) => ({
  "games/shell.ts": {
    source: `import { programReferee } from "hilltop/game/program";
      ${gameModule("shell", "solo", 'referee: programReferee(["sh", "referee.sh"])')}
      export const draw = () => ({ width: 1, height: 1, frame: () => ({ shapes: [], caption: "" }) });`,
  },
  "games/referee.sh": { source: script },
  "counter.js": { source: "let n = 0; const takeTurn = () => ++n;" },
});

/** A zombie has ended too. */
function isRunning(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
const pidIn = (folder) => Number(readFileSync(`${folder}/games/pid`, "utf8"));

test("a program spawns and asks copies, and what it has started ends with its game", async () => {
  const { json, folder } = desk(
    programGame(`read start; sleep 100 & echo $! > pid
      echo '{"type":"spawn","seat":0}'; read spawned
      echo '{"type":"ask","questions":[{"seat":0,"view":0},{"seat":0,"view":0},{"seat":1,"view":0}]}'; read answers
      echo '{"type":"close","seat":1}'
      echo "{\\"type\\":\\"setup\\",\\"setup\\":[$start,$spawned,$answers]}"
      echo '{"type":"end","scores":[5]}'; wait`),
  );
  const { games } = await json("play shell counter.js -n 1", OWN);
  expect(games[0].setup).toMatchObject([
    {
      type: "start",
      seats: [{ index: 0, role: "player", team: null, bot: { name: "counter" } }],
      seed: expect.any(Number),
    },
    { type: "spawned", seat: 1 },
    {
      answers: [
        { seat: 0, answer: 1 },
        { seat: 0, answer: 2 },
        { seat: 1, answer: 1 },
      ],
    },
  ]);
  await expect.poll(() => isRunning(pidIn(folder))).toBe(false);
});

test.each([
  ["hangs", "sleep 100", /It hung/],
  ["fails", "echo Oops >&2; exit 3", /ended before the game did, with exit code 3\. Oops/],
  ["prints a note", "echo Starting; sleep 100", /wrote Starting: That is not JSON/],
  ["asks nobody's seat", `echo '{"type":"tell","seat":4,"view":0}'; sleep 100`, /named seat 4/],
])("a program that %s is the host's fault, and is ended", async (_name, script, reason) => {
  const { run, folder } = desk(programGame(`sleep 100 > /dev/null & echo $! > pid; ${script}`));
  expect(await run("play shell counter.js", OWN)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(reason),
  });
  await expect.poll(() => isRunning(pidIn(folder))).toBe(false);
});

test("a referee's own child process ends when that referee loops", async () => {
  const referee = `async referee() { writeFileSync("games/pid", String(spawn("sleep", ["100"]).pid)); for (;;); }`;
  const imports = 'import { spawn } from "node:child_process"; import { writeFileSync } from "node:fs";';
  const { run, folder } = desk({
    "games/loop.ts": { source: imports + gameModule("loop", "solo", referee) },
    "one.js": answering(1),
  });
  expect((await run("play loop one.js", OWN)).stderr).toMatch(/It hung/);
  await expect.poll(() => isRunning(pidIn(folder))).toBe(false);
});

test.runIf(process.platform === "linux")(
  "so does one that the referee waits for, with what that has started",
  async () => {
    const referee = `async referee() { execSync("sleep 1000 & echo $! > games/pid; sleep 1000"); }`;
    const { run, folder } = desk({
      "games/wait.ts": {
        source: `import { execSync } from "node:child_process"; ${gameModule("wait", "solo", referee)}`,
      },
      "one.js": answering(1),
    });
    expect((await run("play wait one.js", OWN)).stderr).toMatch(/It hung/);
    await expect.poll(() => isRunning(pidIn(folder))).toBe(false);
  },
);

test("a referee gets the host's variables, but none of the server's secrets", async () => {
  const referee = `async referee({ replay }) {
    replay.setup = ["DATABASE_URL", "HILLTOP_ADMIN_TOKEN", "PGPASSWORD", "MAPS"].map((name) => process.env[name] ?? null);
    return { scores: [0] }; }`;
  const { json } = desk({
    "games/env.ts": { source: gameModule("env", "solo", `pure: true, ${referee}`) },
    "one.js": answering(1),
  });
  const env = { ...OWN, DATABASE_URL: "postgres://db/x", PGPASSWORD: "secret", MAPS: "/maps" };
  expect((await json("play env one.js -n 1", env)).games[0].setup).toEqual([null, null, null, "/maps"]);
});

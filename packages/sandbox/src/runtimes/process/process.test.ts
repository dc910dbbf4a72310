import { readFileSync } from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { build, checkLanguages } from "../../build.ts";
import { SandboxError } from "../../errors.ts";
import { descendantsOf, lacks, programOf } from "../../testing.ts";
import { parseArtefact } from "./artefact.ts";
import { NATIVE, start } from "./testing.ts";

const NO_KIT = new URL("none/", import.meta.url);

afterEach(() => vi.unstubAllEnvs());

const TRICKS = String.raw`#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>
static volatile long counted;
static double usedMs(void) { struct timespec t; clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t); return t.tv_sec * 1e3 + t.tv_nsec / 1e6; }
static void *burn(void *ms) { for (double end = usedMs() + (long)ms; usedMs() < end;); return NULL; }
static void *count(void *nothing) { for (;;) counted++; }
static void *hoard(void *nothing) { for (;;) counted += (long)memset(malloc(1 << 20), 1, 1 << 20); }
int main(void) {
  char what[32], name[32];
  pthread_t thread;
  int pair[2], size = 1 << 20;
  for (long n; scanf("%31s %ld", what, &n) == 2; printf("%ld\n", n)) {
    if (!strcmp(what, "burn")) burn((void *)n);
    if (!strcmp(what, "relay")) for (int k = 0; k < n; k++) { pthread_create(&thread, NULL, burn, (void *)1); pthread_join(thread, NULL); }
    if (!strcmp(what, "ponder")) { puts("0"); burn((void *)n); fputs("pondered\n", stderr); }
    if (!strcmp(what, "helper")) pthread_create(&thread, NULL, count, NULL);
    if (!strcmp(what, "hide")) { pthread_create(&thread, NULL, hoard, NULL); pthread_exit(NULL); }
    if (!strcmp(what, "files")) for (long k = 0;; k++) { sprintf(name, "%ld", k); close(creat(name, 0600)); }
    if (!strcmp(what, "exit")) syscall(SYS_exit, n);
    if (!strcmp(what, "crash")) *(volatile int *)n = 1;
    if (!strcmp(what, "rand")) { if (n) srand(n == 1 ? time(NULL) : n); n = rand(); }
    if (!strcmp(what, "memfd")) n = memfd_create("m", 0) >= 0;
    if (!strcmp(what, "shmget")) n = shmget(IPC_PRIVATE, size, 0600) >= 0;
    if (!strcmp(what, "shared")) n = mmap(NULL, size, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED;
    if (!strcmp(what, "pipe")) n = !pipe(pair) && fcntl(pair[0], F_SETPIPE_SZ, size) >= 0;
    if (!strcmp(what, "buffer")) n = !socketpair(AF_UNIX, SOCK_STREAM, 0, pair) && !setsockopt(pair[0], SOL_SOCKET, SO_SNDBUF, &size, 4);
    if (!strcmp(what, "undumpable")) n = !prctl(PR_SET_DUMPABLE, 0);
    if (!strcmp(what, "proc")) n = !access("/proc/self/status", R_OK);
    if (!strcmp(what, "data")) fscanf(fopen("data/weights.txt", "r+"), "%ld", &n);
    if (!strcmp(what, "fork")) n = fork() >= 0;
    if (!strcmp(what, "pipes")) for (int fd = 3; fd < 20; fd++) n += fcntl(fd, F_GETFD) >= 0;
    if (!strcmp(what, "signal")) { kill(getpid(), n); kill(0, n); raise(n); syscall(SYS_tkill, gettid(), n); }
    if (!strcmp(what, "timer")) { timer_t timer; timer_create(CLOCK_MONOTONIC, &(struct sigevent){.sigev_notify = SIGEV_SIGNAL, .sigev_signo = n}, &timer); timer_settime(timer, 0, &(struct itimerspec){{0}, {0, 1}}, NULL); burn((void *)20); }
    if (!strcmp(what, "async")) { signal(SIGIO, SIG_IGN); pipe(pair); fcntl(pair[0], F_SETOWN, getpid()); fcntl(pair[0], F_SETSIG, n); fcntl(pair[0], F_SETFL, O_ASYNC); write(pair[1], "", 1); }
    if (!strcmp(what, "quota")) { setrlimit(RLIMIT_CPU, &(struct rlimit){0, 0}); syscall(SYS_setrlimit, RLIMIT_CPU, &(struct rlimit){0, 0}); burn((void *)n); }
    if (!strcmp(what, "starve")) prlimit(1, RLIMIT_NOFILE, &(struct rlimit){0, 0}, NULL);
    if (!strcmp(what, "litter")) for (long k = 0; k < 1000; k++) { sprintf(name, "%ld-%ld", n, k); close(creat(name, 0600)); }
    while (!strcmp(what, "babble")) putchar('x');
  }
}`;

describe.skipIf(await lacks("c:native"))("a native program", async () => {
  const tricks = await programOf({ "bot.c": TRICKS, "data/weights.txt": "42" }, NO_KIT, NATIVE);

  test("has the upload's files in its working folder", async () => {
    expect(await (await start(tricks)).ask("data 0")).toMatchObject({ answer: "42" });
  });

  test.each(["burn", "relay"])("is held to 20 ms, also in threads that have ended (%s)", async (what) => {
    const { ask } = await start(tricks);
    await ask("nothing 0");
    for (let move = 0; move < 10; move++) expect(await ask(`${what} 8`, 20)).toHaveProperty("answer");
    const late = await ask(`${what} 30`, 20);
    expect(late).toMatchObject({ fault: { kind: "timeout" } });
    expect(late.cpuMs).toBeGreaterThan(20);
  });

  test("pays in its next move for what it does on the opponent's turn", async () => {
    const { bot, ask } = await start(tricks);
    expect(await ask("ponder 60", 1000)).toMatchObject({ answer: "0" });
    await expect.poll(() => bot.log).toBe("pondered\n");
    expect(await ask("nothing 0", 20)).toMatchObject({ fault: { kind: "timeout" } });
  });

  test("is stopped between its turns if it has other threads", async () => {
    const { ask } = await start(tricks);
    await ask("helper 0");
    const stateOfBot = () =>
      descendantsOf(process.pid).find(({ command }) => command.startsWith("/tmp/bot/"))?.state;
    await expect.poll(stateOfBot).toBe("T");
    expect(await ask("nothing 7")).toMatchObject({ answer: "7" });
  });

  test.each(["memfd", "shmget", "shared", "pipe", "buffer", "undumpable", "proc"])(
    "is refused %s",
    async (what) => {
      expect(await (await start(tricks)).ask(`${what} 1`)).toMatchObject({ answer: "0" });
    },
  );

  test.each([
    ["hide 0", "memory", "more than 32 MB"],
    ["files 0", "memory", "more than 32 MB"],
    ["crash 0", "error", "crashed, with SIGSEGV"],
    ["exit 137", "error", "exit code 137"],
    ["babble 0", "error", "has more than"],
  ])("answers for %s", async (input, kind, message) => {
    const { fault } = await (await start(tricks)).ask(input, 20_000);
    expect(fault).toMatchObject({ kind, message: expect.stringContaining(message) });
  });

  const SUICIDES = [
    ["signal", 9],
    ["signal", 19],
    ["timer", 9],
    ["async", 9],
    ["quota", 30],
  ];
  test.each(SUICIDES)("can't pass its end off as the machine's (%s %d)", async (what, number) => {
    expect(await (await start(tricks)).ask(`${what} ${number}`)).toMatchObject({ answer: `${number}` });
  });

  describe("that is started for each move", () => {
    const startFor = (bot, stdin) =>
      bot.turn({ input: JSON.stringify({ args: [], stdin }), isStart: true, cpuMs: 5000 });
    const programs = () =>
      descendantsOf(process.pid).filter(({ command }) => command.startsWith("/tmp/bot/"));

    test.each([...SUICIDES, ["signal", 15], ["starve", 0], ["fork", 0], ["pipes", 0], ["memfd", 0]])(
      "gains nothing by %s %d, in that move or the next",
      async (what, number) => {
        const { bot } = await start(tricks);
        for (const _ of [1, 2]) expect((await startFor(bot, `${what} ${number}`)).answer).toBe(`${number}`);
      },
    );

    test("pays for the files that many quick moves leave", async () => {
      const { bot } = await start(tricks);
      let result = {};
      for (let move = 0; move < 200 && !result.fault; move++) result = await startFor(bot, `litter ${move}`);
      expect(result.fault).toMatchObject({ kind: "memory" });
    });

    test.each(["program", "starter"])(
      "is not at fault if something else kills its %s, and plays the next game",
      async (whom) => {
        const { bot } = await start(tricks);
        const move = expect(startFor(bot, "burn 4000")).rejects.toThrow(SandboxError);
        await expect.poll(programs, { timeout: 20_000 }).toHaveLength(1);
        const [{ pid }] = programs();
        const parent = Number(/PPid:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]);
        process.kill(whom === "program" ? pid : parent, "SIGKILL");
        await move;
        await bot.newGame("next");
        expect((await startFor(bot, "nothing 7")).answer).toBe("7");
      },
    );

    test("has a fresh folder and fresh seeds in each game, and leaves no process behind", async () => {
      const { bot } = await start(
        await programOf({ "bot.pl": 'print -e "mark" ? "old " : "new ", rand; open F, ">mark"' }),
      );
      const play = async (seed) => {
        await bot.newGame(seed);
        return [await startFor(bot, ""), await startFor(bot, "")].map(({ answer }) => answer.split(" "));
      };
      const [first, other, again] = [await play("a"), await play("b"), await play("a")];
      expect(other.map(([folder]) => folder)).toEqual(["new", "old"]);
      expect(new Set([...first, ...other].map(([, draw]) => draw)).size).toBe(4);
      expect(again).toEqual(first);
      await bot.close();
      expect(descendantsOf(process.pid).filter(({ command }) => command.includes("starter"))).toEqual([]);
    });
  });

  test("that something else kills is not at fault", async () => {
    const { ask } = await start(tricks);
    await ask("nothing 0");
    process.kill(
      descendantsOf(process.pid).find(({ command }) => command.startsWith("/tmp/bot/")).pid,
      "SIGKILL",
    );
    await expect(ask("nothing 0")).rejects.toThrow(SandboxError);
  });

  test("gets rand from the game's seed, unless it gives a seed of its own", async () => {
    const draw = async (seed, how) => (await (await start(tricks, seed)).ask(`rand ${how}`)).answer;
    const first = await draw("a", 0);
    expect([await draw("a", 0), await draw("a", 1)]).toEqual([first, first]);
    expect(await draw("b", 1)).not.toBe(first);
    expect(await draw("a", 7)).toBe(await draw("b", 7));
  });

  test("is refused with HILLTOP_NATIVE=0", async () => {
    vi.stubEnv("HILLTOP_NATIVE", "0");
    await expect(start(tricks)).rejects.toThrow("HILLTOP_NATIVE=0");
    const available = (await checkLanguages()).filter((each) => each.available);
    expect(new Set(available.map(({ runtime }) => runtime))).toEqual(new Set(["isolate"]));
  });

  test("must be a whole static program to be an executable", async () => {
    const binary = parseArtefact(tricks.artefact).files.get(".hilltop/built/bot");
    for (const [content, message] of [
      [readFileSync("/bin/sh"), "Link it statically"],
      [binary.subarray(0, 100), "cut short"],
      [binary.with(18, 3), "another processor"],
      [Buffer.from("\x7fELF"), "not a 64-bit Linux program"],
    ]) {
      const { problem } = await build(
        { language: "executable", entry: "bot", files: new Map([["bot", content]]) },
        NO_KIT,
      );
      expect(problem.message).toContain(message);
    }
  });
});

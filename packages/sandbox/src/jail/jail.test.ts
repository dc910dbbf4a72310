import { once } from "node:events";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { checkLanguages, SandboxError } from "../index.ts";
import { findProgram } from "./binaries.ts";
import { jailStatus, start } from "./jail.ts";

afterEach(() => vi.unstubAllEnvs());

/** Runs plain Node in the jail, with no isolate around the code. */
async function evaluate(expression, extras = {}) {
  const script = `(async () => ${expression})().catch((error) => error.code).then((value) => console.log(JSON.stringify(value)))`;
  const child = await start({ argv: [process.execPath, "-e", script], dataMb: 2048, ...extras });
  const lines = [];
  child.listen(
    10_000,
    (line) => lines.push(line),
    () => child.kill(),
  );
  const { stderr } = await child.exited;
  expect(stderr).toBe("");
  return JSON.parse(lines[0]);
}

describe.runIf((await jailStatus()).available)("the jail", () => {
  test("shows only the files that a command names, even from a private folder", async () => {
    const folder = mkdtempSync(join(tmpdir(), "hilltop-jail-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    for (const name of ["shown", "planted"]) writeFileSync(join(folder, name), name);
    const files = [join(folder, "shown")];
    expect(await evaluate(`fs.readdirSync("${folder}")`, { files })).toEqual(["shown"]);
    expect(await evaluate(`fs.writeFileSync("${files[0]}", "")`, { files })).toBeOneOf(["EROFS", "EACCES"]);
  });

  test("has no way to a server of ours on loopback", async () => {
    const server = createServer((socket) => socket.end()).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const connect = `events.once(net.connect(${server.address().port}, "127.0.0.1"), "connect")`;
    expect(await evaluate(connect)).toBe("ECONNREFUSED");
  });

  test("looks for libraries where a command says, before our own places", async () => {
    const path = await evaluate("process.env.LD_LIBRARY_PATH", { env: { LD_LIBRARY_PATH: "/opt/own" } });
    expect(path).toMatch(/^\/opt\/own:\//);
  });

  test("has an unprivileged user, and none of our environment", async () => {
    vi.stubEnv("PLANTED", "secret");
    expect(await evaluate("[process.getuid() > 0, Object.keys(process.env).sort()]")).toEqual([
      true,
      ["LD_LIBRARY_PATH", "PWD", "TZ"],
    ]);
  });

  test("lets only a build start processes", async () => {
    const binaries = [findProgram("true")];
    const fork = `child_process.execFileSync("${binaries[0]}").length`;
    expect(await evaluate(fork, { binaries })).toBe("EPERM");
    expect(await evaluate(fork, { binaries, filter: "compiler" })).toBe(0);
  });

  test("shows the target of a link that lies in a shown folder", async () => {
    const root = mkdtempSync(join(tmpdir(), "hilltop-jail-"));
    onTestFinished(() => rmSync(root, { recursive: true }));
    const [shown, hidden] = [join(root, "shown"), join(root, "hidden")];
    for (const folder of [shown, hidden]) mkdirSync(folder);
    copyFileSync(findProgram("true"), join(hidden, "true.1"));
    symlinkSync("true.1", join(hidden, "true"));
    symlinkSync("../hidden/true", join(shown, "true"));
    const extras = { binaries: [join(shown, "true")], files: [shown], filter: "compiler" };
    expect(await evaluate(`child_process.execFileSync("${shown}/true").length`, extras)).toBe(0);
  });

  test.each(["this", "an older"])("caps the scratch folder, with %s bubblewrap", async (which) => {
    if (which === "an older") {
      const folder = mkdtempSync(join(tmpdir(), "hilltop-bwrap-"));
      onTestFinished(() => rmSync(folder, { recursive: true }));
      const script = `#!/bin/sh\ncase " $* " in *" --size "* | " --help ") exit 1;; esac\nexec ${findProgram("bwrap")} "$@"`;
      writeFileSync(join(folder, "bwrap"), script, { mode: 0o755 });
      vi.stubEnv("PATH", `${folder}:${process.env.PATH}`);
    }
    expect(await evaluate('fs.writeFileSync("small", "") ?? process.getuid() > 0')).toBe(true);
    expect(await evaluate('["a", "b"].map((name) => fs.writeFileSync(name, Buffer.alloc(1e7)))')).toBe(
      "ENOSPC",
    );
  });
});

test("a required jail that is missing makes every language unavailable", async () => {
  vi.stubEnv("HILLTOP_JAIL", "required");
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("darwin");
  onTestFinished(() => platform.mockRestore());
  expect((await checkLanguages())[0]).toMatchObject({
    available: false,
    hint: expect.stringContaining("Linux"),
  });
  await expect(start({ argv: [process.execPath], dataMb: 2048 })).rejects.toThrow(SandboxError);
});

test("a mistyped HILLTOP_JAIL is refused", async () => {
  vi.stubEnv("HILLTOP_JAIL", "requierd");
  await expect(jailStatus()).rejects.toThrow('must be "auto", "off" or "required"');
});

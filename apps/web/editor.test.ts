import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  cat,
  chaser,
  filler,
  firstStep,
  ruleScore,
  STEP,
  versionOf,
  wanderer,
} from "../../test/support/bots.ts";
import {
  button,
  confirm,
  editorOf,
  expectAccessible,
  link,
  paste,
  region,
  sees,
  signIn,
  startBrowser,
} from "../../test/support/browser.ts";
import { scratchFolder } from "../../test/support/processes.ts";
import { startServer } from "../../test/support/server.ts";
import { ensureSite } from "../cli/src/server/site.ts";

const visit = await startBrowser();
const server = await startServer({ siteFolder: await ensureSite() });

async function opened(path, user) {
  const page = await visit(server.url);
  await signIn(page, user.token);
  await page.goto(path);
  return page;
}

const filesOf = (page) => page.getByRole("list", { name: "Files" }).getByRole("button").allTextContents();

async function drop(page, path) {
  const [{ x, y }, browser] = [await editorOf(page).boundingBox(), await page.context().newCDPSession(page)];
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await browser.send("Input.dispatchDragEvent", { type, x: x + 50, y: y + 20, data });
}

describe.skipIf(!visit)("an entrant", () => {
  test("finds out why a version is worse, tries against that opponent, and goes back", async () => {
    const [arena, user] = [await server.arena(), await server.signUp()];
    const lastStep = cat("Mine", `if (turn % 2) ${STEP.replace("find", "findLast")}\n${STEP}`);
    const [id, opponent] = [
      await arena.submit(firstStep, user),
      await arena.submit(chaser),
      await arena.submit(filler),
    ];
    await arena.settled();
    await user.post(`/v1/bots/${id}/versions`, versionOf(lastStep));
    await arena.settled();
    const [now, before] = [ruleScore(lastStep, chaser), ruleScore(firstStep, chaser)];
    expect(now).not.toBe(before);

    const page = await opened(`/bots/${id}`, user);
    await sees(
      page.getByRole("row", { name: /^Chaser/ }),
      `${Math.abs(now - before)}.00, ${now > before ? "better" : "worse"}`,
    );
    await sees(region(page, "Changes").locator(".added"), "findLast");
    await expectAccessible(page);
    await region(page, "Worst games of version 2").getByRole("link").first().click();
    await sees(page, `The score is ${Math.min(now, ruleScore(lastStep, filler))},`);

    await page.goBack();
    await link(page, "Try against Chaser").click();
    await expect.poll(() => page.getByLabel("Opponent").inputValue()).toBe(opponent);
    await sees(editorOf(page), "findLast");

    await page.goBack();
    await confirm(page, "Restore");
    await sees(page, "Version 3 has rank 1.");
    expect(Object.values((await user.get(`/v1/bots/${id}/versions/3`)).files)).toEqual([firstStep.source]);
  });

  test("repeats a try's games with another draft", async () => {
    const page = await opened(
      `/arenas/${(await server.arena({ gamesPerMatch: 3 })).slug}/enter`,
      await server.signUp(),
    );
    const scores = () =>
      page.getByRole("list", { name: "Your scores" }).getByRole("button").allTextContents();
    await paste(page, wanderer.source);
    await button(page, "Try it").click();
    await page.getByLabel("The same games again").check();
    await paste(page, `// Another draft\n${wanderer.source}`);
    await button(page, "Try it").click();
    await expect.poll(scores).toEqual(Array(3).fill(expect.stringMatching(/^Game \d(\d+)was \1$/)));
  });

  test("adds, renames and deletes files, with the rules beside them", async () => {
    const page = await opened(`/arenas/${(await server.arena()).slug}/enter`, await server.signUp());
    await paste(page, 'import { step } from "./lib/step.js";\nexport const takeTurn = step;');
    const [entry] = await filesOf(page);
    await confirm(page, "New file", { "File's name": "spare.js" });
    await confirm(page, "New file", { "File's name": "step.js" });
    await paste(page, `export function step(field) { ${STEP} }`);
    await confirm(page, "Rename", { "File's name": "lib/step.js" });
    await button(page, "spare.js").click();
    await confirm(page, "Delete");
    expect(await filesOf(page)).toEqual([entry, "lib/step.js"]);
    await button(page, "Show the rules").click();
    await sees(region(page, "The rules"), "bucket");
    await button(page, "Try it").click();
    await sees(region(page, "Replay"), "The cat is caught.");
    await expectAccessible(page);
  });

  test("keeps a try's opponent and scores in view, also after a look at the rules", async () => {
    const page = await opened(`/arenas/${(await server.arena()).slug}/enter`, await server.signUp());
    const scores = page.getByRole("list", { name: "Your scores" });
    const [opponent] = await page.getByLabel("Opponent").selectOption({ label: "Box Catcher" });
    await button(page, "Try it").click();
    await region(page, "Replay").locator(".scene").waitFor();
    const [shown, { y }] = [await scores.textContent(), await scores.boundingBox()];
    expect([y > 0, y < page.viewportSize().height]).toEqual([true, true]);
    await link(page, "Rules").click();
    await link(page, "Enter").click();
    expect([await scores.textContent(), await page.getByLabel("Opponent").inputValue()]).toEqual([
      shown,
      opponent,
    ]);
  });

  test("drops a file into a draft, adds data, undoes in each file, and changes the language by renaming", async () => {
    const page = await opened(`/arenas/${(await server.arena()).slug}/enter`, await server.signUp());
    await paste(page, "// mine");
    const helper = join(scratchFolder(), "helper.js");
    writeFileSync(helper, "// helper");
    await drop(page, helper);
    await button(page, "helper.js").click();
    await page
      .getByLabel("Add files…")
      .setInputFiles({ name: "weights.bin", mimeType: "", buffer: Buffer.from([0, 255, 0]) });
    await expect
      .poll(async () => (await filesOf(page)).sort())
      .toEqual(["bot.js", "helper.js", "weights.bin"]);
    await button(page, "bot.js").click();
    await sees(editorOf(page), "// mine");
    await editorOf(page).press("ControlOrMeta+z");
    await sees(editorOf(page), "takeTurn");
    await confirm(page, "Rename", { "File's name": "bot.py" });
    expect(await page.getByLabel("Language").inputValue()).toBe("python");
  });

  test("is offered no new version of a stranger's bot, even if its source is public", async () => {
    const arena = await server.arena({ publicSources: true });
    const page = await opened(
      `/arenas/${arena.slug}/enter?bot=${await arena.submit(chaser)}`,
      await server.signUp(),
    );
    await sees(page, "Only its owner can edit Chaser");
    expect(await button(page, "Submit").count()).toBe(0);
  });

  test.each(["drops", "picks"])("%s a folder", async (how) => {
    const folder = join(scratchFolder(), "my bot");
    for (const [path, text] of Object.entries({
      "main.js": "// main",
      "lib/deep/util.js": "// util",
      ".git/HEAD": "ref",
    })) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    const page = await opened(`/arenas/${(await server.arena()).slug}/enter`, await server.signUp());
    if (how === "picks") await page.getByLabel("Open a folder…").setInputFiles(folder);
    else await drop(page, folder);
    await expect.poll(async () => (await filesOf(page)).sort()).toEqual(["lib/deep/util.js", "main.js"]);
    await sees(editorOf(page), "// main");
  });
});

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
    await confirm(page, "Add", { "File's name": "spare.js" });
    await confirm(page, "Add", { "File's name": "step.js" });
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
    const { x, y } = await editorOf(page).boundingBox();
    if (how === "picks") await page.getByLabel("Open a folder…").setInputFiles(folder);
    else {
      const browser = await page.context().newCDPSession(page);
      for (const type of ["dragEnter", "dragOver", "drop"])
        await browser.send("Input.dispatchDragEvent", {
          type,
          x: x + 50,
          y: y + 20,
          data: { items: [], files: [folder], dragOperationsMask: 1 },
        });
    }
    await expect.poll(async () => (await filesOf(page)).sort()).toEqual(["lib/deep/util.js", "main.js"]);
    await sees(editorOf(page), "// main");
  });
});

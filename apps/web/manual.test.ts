// The manual as an entrant has it: on the site, and followed in another browser than Chromium.
import { globSync } from "node:fs";
import { launch } from "puppeteer-core";
import { describe, expect, onTestFinished, test } from "vitest";
import { chaser } from "../../test/support/bots.ts";
import { expectAccessible, findBrowser, link, startBrowser } from "../../test/support/browser.ts";
import { blocksOf } from "../../test/support/manual.ts";
import { startServer } from "../../test/support/server.ts";
import { ensureSite } from "../cli/src/server/site.ts";

const [visit, firefox] = [await startBrowser(), findBrowser("firefox-esr", "firefox")];
const server = await startServer({ siteFolder: await ensureSite() });

describe.skipIf(!visit)("the manual on the site", () => {
  test("is a click away, fits a phone, and has its pictures", async () => {
    const page = await visit(server.url, { viewport: { width: 375, height: 667 } });
    await page.goto("/");
    await link(page, "Manual").click();
    const picture = page.getByRole("img", { name: /^The editor/ });
    await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
    await expectAccessible(page);
    await link(page.getByRole("article"), "Writing a bot").click();
    await page.getByRole("heading", { name: "Faults" }).waitFor();
    await expectAccessible(page);
  });

  test("has a heading behind each of its links", async () => {
    const [page, targets, links] = [await visit(server.url), new Set(), []];
    for (const file of globSync("**/*.md", { cwd: "docs" })) {
      const path = `/manual/${file.replace(".md", "")}`;
      await page.goto(path);
      await page.locator("article h1").waitFor();
      const read = (selector, name) =>
        page
          .locator(selector)
          .evaluateAll((all, wanted) => all.map((each) => each.getAttribute(wanted)), name);
      for (const id of await read("article [id]", "id")) targets.add(path).add(`${path}#${id}`);
      links.push(...(await read("a[href^='/manual']", "href")));
    }
    expect(links.length).toBeGreaterThan(100);
    expect(links.filter((href) => !targets.has(href))).toEqual([]);
  });
});

test.skipIf(!firefox)("in Firefox, a newcomer enters their first bot and watches it play", async () => {
  const arena = await server.arena({ gamesPerMatch: 1 });
  await arena.submit(chaser);
  const browser = await launch({ browser: "firefox", executablePath: firefox });
  onTestFinished(() => browser.close());
  const [page, errors] = [await browser.newPage(), []];
  page.on("pageerror", ({ message }) => errors.push(message));
  page.setDefaultTimeout(Number(process.env.TEST_PAGE_MS ?? 60_000));
  const withText = (tag, text) => page.locator(`::-p-xpath(//${tag}[contains(., "${text}")])`);
  const fill = (label, text) =>
    page.locator(`::-p-xpath(//label[contains(., "${label}")]//input)`).fill(text);

  await page.goto(`${server.url}/arenas/${arena.slug}/enter`);
  await fill("Your name", "Fox");
  await withText("button", "Sign up").click();
  await fill("Bot's name", "Vixen");
  await page.locator(".editor >>> .cm-content").click();
  await page.keyboard.down("Control");
  await page.keyboard.press("a");
  await page.keyboard.up("Control");
  await page.keyboard.type(blocksOf("first-bot.md")[0].code.replaceAll("\n", " "));
  await withText("button", "Submit").click();
  await expect.poll(() => arena.scores("cat")).toEqual([["Vixen", 63]]);

  await page.goto(`${server.url}/arenas/${arena.slug}/matches`);
  await page.locator("[aria-label^='Vixen against Chaser']").click();
  await page.waitForFunction("Number.parseInt(document.querySelector('.counter')?.textContent) > 2");
  await page.keyboard.press("End");
  await withText("p[@class='caption']", "caught").wait();
  expect([await page.$$eval(".scene *", ({ length }) => length > 121), errors]).toEqual([true, []]);
});

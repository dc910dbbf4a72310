import { describe, expect, test } from "vitest";
import { chaser, filler, firstStep, STEP } from "../../test/support/bots.ts";
import {
  button,
  editorOf,
  expectAccessible,
  link,
  paste,
  sees,
  signIn,
  startBrowser,
} from "../../test/support/browser.ts";
import { ADMIN_TOKEN } from "../../test/support/client.ts";
import { startServer } from "../../test/support/server.ts";
import { ensureSite } from "../cli/src/server/site.ts";

const visit = await startBrowser();
const server = await startServer({ siteFolder: await ensureSite() });
const HOSTILE = '<img src=x onerror="alert(1)">';

describe.skipIf(!visit)("the site", () => {
  test("a newcomer has a marked row while it waits, and an unmeasured score has no interval", async () => {
    const [arena, user] = [await server.arena({ gamesPerMatch: 1 }), await server.signUp()];
    for (const bot of [firstStep, { ...firstStep, name: "Twin" }, chaser]) await arena.submit(bot);
    await arena.settled();
    await server.whileHeld(async () => {
      const id = await arena.submit({ ...firstStep, name: "Newcomer" }, user);
      const provisional = {
        matchesDone: 1,
        matchesTotal: 2,
        score: 70,
        rank: 1,
        waitingFor: "Waiting for its matches against Snail.",
      };
      await server.db
        .updateTable("versions")
        .set({ status: "playing", provisional: JSON.stringify(provisional) })
        .where("botId", "=", id)
        .execute();
      const page = await visit(server.url);
      await page.goto(`/arenas/${arena.slug}`);
      const rows = page.getByRole("table").first().locator("tbody tr");
      await expect
        .poll(() => rows.allTextContents())
        .toEqual([
          expect.stringMatching(/^1\?Newcomer provisional.*against Snail\.70\.001 of 2 matches$/),
          ...Array(2).fill(expect.stringMatching(/^[^≈±]*63\.00no interval$/)),
        ]);
      await expectAccessible(page);
      await server.admin.delete(`/v1/bots/${id}`);
    });
  });

  test("an entrant signs up, fixes an error, tries, submits, and watches a replay", async () => {
    const arena = await server.arena();
    await arena.submit(chaser);
    const [page, watcher] = [await visit(server.url), await visit(server.url)];
    await watcher.goto(`/arenas/${arena.slug}`);
    await sees(watcher, "No cat is ranked yet");

    await page.goto("/");
    await link(page, "Enter")
      .and(page.locator(`[href*="/${arena.slug}/"]`))
      .click();
    await page.getByLabel("Your name").fill("ada");
    await button(page, "Sign up").click();
    await sees(page, "This is your token");
    const editor = editorOf(page);
    await sees(editor, "takeTurn");

    await paste(page, "function takeTurn(field) {\n  return [1, ;\n}");
    await button(page, "Try it").click();
    await sees(page.getByRole("alert"), 'bot.js:2: Unexpected ";"');
    expect(await page.locator(".cm-line:has(.cm-lintRange-error)").textContent()).toContain("return [1, ;");
    await expectAccessible(page);

    await paste(
      page,
      "let n = 0; function takeTurn() {\n  console.log('thinking', ++n);\n  return n < 3 ? [1, 0] : [0, 0];\n}",
    );
    await page.getByLabel("Opponent").selectOption("Fill Catcher");
    await editor.press("ControlOrMeta+Enter");
    const replay = page.getByRole("region", { name: "Replay" });
    await sees(replay, "the cat may not stay");
    expect([
      await replay.locator(".counter").textContent(),
      await replay.locator("mark").textContent(),
    ]).toEqual(["5 / 5", "thinking 3\n"]);

    const twins = ["a.js", "b.js"].map((name) => ({
      name,
      mimeType: "text/plain",
      buffer: Buffer.from(`// ${name}`),
    }));
    await page.getByLabel("Open files…").setInputFiles(twins);
    await page.getByLabel("Entry file").fill("b.js");
    page.on("dialog", (dialog) => dialog.accept());
    await page.keyboard.press("Enter");
    await sees(editor, "// b.js");

    const buffer = Buffer.from(
      `\ufefffunction takeTurn(field) { console.log(\`${HOSTILE}\`); ${STEP} }`,
      "utf16le",
    );
    await page.getByLabel("Open files…").setInputFiles({ name: "tom.js", mimeType: "text/plain", buffer });
    await sees(editor, "isValidMove");
    await page.getByLabel("Bot's name").fill(HOSTILE);
    await button(page, "Submit").click();
    await sees(page, "with rank 1");
    await sees(watcher.getByRole("region", { name: "Cats" }), HOSTILE);
    await button(watcher, "Copy as Markdown").first().click();
    expect(await watcher.evaluate("navigator.clipboard.readText()")).toContain(
      "| ada | javascript | 63.00 |",
    );

    await link(page, "Matches").click();
    await link(page, `${HOSTILE} against Chaser: 63.0`).click();
    await page.getByRole("link", { name: /Game 2/ }).click();
    await page.locator(".scene").waitFor();
    await page.keyboard.press("End");
    await sees(page.locator(".caption"), "The cat is caught.");
    await page.keyboard.press("ArrowLeft");
    await sees(page, "62 / 63");
    await sees(page.locator("mark"), HOSTILE);
    await button(page, "Copy link to this move").click();
    await watcher.goto(await page.evaluate("navigator.clipboard.readText()"));
    await sees(watcher, "62 / 63");
    expect(await watcher.locator(".log, main img").count()).toBe(0);
  });

  test("a new version's form can clear the description", async () => {
    const arena = await server.arena();
    const id = await arena.submit({ ...chaser, description: "Old words" });
    const page = await visit(server.url);
    await signIn(page, ADMIN_TOKEN);
    await page.goto(`/bots/${id}`);
    await link(page, "New version").click();
    await expect.poll(() => page.getByLabel("Description").inputValue()).toBe("Old words");
    await page.getByLabel("Description").clear();
    await button(page, "Submit").click();
    await sees(page, "Version 2");
    expect((await server.admin.get(`/v1/bots/${id}`)).description).toBeNull();
  });

  test("the host creates an arena, changes it, cancels, reruns, bans and closes", async () => {
    const page = await visit(server.url);
    await signIn(page, ADMIN_TOKEN);
    await link(page, "Host").click();
    await button(page, "Make an invite").click();
    await sees(page, "inv_");
    await page.getByLabel("Slug").fill("finals");
    await button(page, "Create").click();
    await button(page, "Save").waitFor();
    await page.getByRole("spinbutton", { name: /^Games a match/ }).fill("2");
    await button(page, "Save").click();
    await sees(page, "Saved.");

    await server.whileHeld(async () => {
      await button(page, "Rerun everything").click();
      await button(page, "Cancel the rerun").click();
      await button(page, "Rerun everything").click();
      await button(page, "Cancel the rerun").waitFor();
    });
    await button(page, "Rerun everything").waitFor();
    for (const bot of [firstStep, chaser, filler]) await server.admin.post("/v1/arenas/finals/bots", bot);
    await link(page, "Leaderboards").click();
    await sees(page, "151.00");
    expect((await server.admin.get("/v1/arenas/finals/leaderboards/cat")).items).toMatchObject([
      { games: 4 },
    ]);

    await link(page, "Manage").click();
    await page.getByRole("spinbutton", { name: /^Games a match/ }).fill("3");
    await button(page, "Save").click();
    await sees(page, "They take effect with a rerun");

    await link(page, "Leaderboards").click();
    await link(page, "Filler").click();
    await button(page, "Ban…").click();
    await page.getByLabel("Reason").fill("Puppet");
    await button(page, "Ban").click();
    await sees(page, "The host banned this bot: Puppet");
    await button(page, "Reinstate").click();
    await sees(page, "has rank 2");

    await page.goto("/arenas/finals/manage");
    await button(page, "Close now…").click();
    await button(page, "Close now").click();
    await page.getByText("final", { exact: true }).waitFor();
  });

  test.each([
    ["light", 1280],
    ["dark", 375],
  ])("every page is accessible and fits, in %s at %i pixels", async (colorScheme, width) => {
    const arena = await server.arena();
    const id = await arena.submit({ ...firstStep, name: "W".repeat(80) });
    await arena.submit(chaser);
    await arena.settled();
    const [match] = await arena.matches();
    const page = await visit(server.url, {
      colorScheme,
      viewport: { width, height: 800 },
      reducedMotion: "reduce",
    });
    await signIn(page, ADMIN_TOKEN);
    const tabs = [
      "",
      "/matches",
      "/bots",
      "/rules",
      "/enter",
      "/play",
      "/people",
      "/webhooks",
      "/manage",
    ].map((tab) => `/arenas/${arena.slug}${tab}`);
    for (const path of [
      "/",
      ...tabs,
      `/bots/${id}`,
      `/matches/${match.id}`,
      `/matches/${match.id}/games/1`,
      "/account",
      "/host",
    ]) {
      await page.goto(path);
      await page.locator(".card").first().waitFor();
      await expectAccessible(page);
    }
    await page.route("**/assets/rules-*", (route) => route.abort());
    await page.goto(`/arenas/${arena.slug}/rules`);
    await button(page, "Reload").waitFor();
    await page.goto("/arenas/nowhere");
    await sees(page.getByRole("alert"), 'There is no arena "nowhere".');
  });
});

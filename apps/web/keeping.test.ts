// Nobody's work is lost on the site, or shown to the next person.
import { describe, expect, test } from "vitest";
import { chaser, firstStep } from "../../test/support/bots.ts";
import {
  button,
  confirm,
  editorOf,
  link,
  paste,
  sees,
  signIn,
  startBrowser,
} from "../../test/support/browser.ts";
import { ADMIN_TOKEN } from "../../test/support/client.ts";
import { longAgo } from "../../test/support/course.ts";
import { startReceiver } from "../../test/support/receiver.ts";
import { startServer } from "../../test/support/server.ts";
import { ensureSite } from "../cli/src/server/site.ts";

const visit = await startBrowser();
const server = await startServer({ siteFolder: await ensureSite() });
const { admin } = server;

async function opened(path, { token } = admin, options = {}) {
  const page = await visit(server.url, options);
  await signIn(page, token);
  await page.goto(path);
  return page;
}

async function secondTab(page, path = page.url()) {
  const tab = await page.context().newPage();
  await tab.goto(path);
  return tab;
}

describe.skipIf(!visit)("drafts", () => {
  test("belong to a user, as do cached answers, and signing out or in reaches other tabs", async () => {
    const [arena, ada, bob] = [await server.arena(), await server.signUp(), await server.signUp()];
    const id = await arena.submit({ ...firstStep, source: `// stored secret\n${firstStep.source}` }, ada);
    const editing = await opened(`/arenas/${arena.slug}/enter`, ada);
    await paste(editing, "// draft secret");
    const reading = await secondTab(editing, `/bots/${id}`);
    await sees(reading, "stored secret");
    await link(reading, ada.name).click();
    await confirm(reading, "Sign out");
    await button(editing, "Sign up").waitFor();
    await sees(editorOf(editing), "takeTurn");

    // Whatever is shown now comes from the page's own cache.
    await reading.getByLabel(/^Token/).fill(bob.token);
    await button(reading, "Sign in").click();
    await link(editing, bob.name).waitFor();
    await reading.route("**/versions/1", () => {});
    await reading.goBack();
    await reading.getByRole("heading", { name: "Source" }).waitFor();
    await sees(editorOf(editing), "takeTurn");
    for (const page of [editing, reading]) expect(await page.getByText("secret").count()).toBe(0);

    await link(editing, bob.name).click();
    await confirm(editing, "Sign out");
    await button(editing, "Sign in").waitFor();
    await signIn(editing, ada.token);
    await editing.goto(`/arenas/${arena.slug}/enter`);
    await sees(editorOf(editing), "draft secret");
    expect(
      await editing.evaluate("JSON.stringify([localStorage, sessionStorage, document.cookie])"),
    ).not.toContain(ada.token);
  });

  test("of two tabs overwrite neither, and each can open the other's", async () => {
    const first = await opened(`/arenas/${(await server.arena()).slug}/enter`);
    const second = await secondTab(first);
    await paste(first, "// first");
    await sees(editorOf(second), "// first");
    await paste(second, "// second");
    for (const [page, text] of [
      [first, "// first"],
      [second, "// second"],
    ]) {
      await page.reload();
      await sees(editorOf(page), text);
    }
    await first.close();
    await second.getByLabel("Other drafts").selectOption({ index: 1 });
    await sees(editorOf(second), "// first");
    await second.getByLabel("Other drafts").selectOption({ index: 1 });
    await sees(editorOf(second), "// second");
  });

  test("of a new version outlast a submit and a reload, and a look at the rules keeps the bot", async () => {
    const arena = await server.arena();
    const page = await opened(`/arenas/${arena.slug}/enter?bot=${await arena.submit(chaser)}`);
    await button(page, "Submit").click();
    await link(page, "Version 2").waitFor();
    await paste(page, "// after the submit");
    await page.reload();
    await sees(editorOf(page), "// after the submit");
    await link(page, "Rules").click();
    await link(page, "Enter").click();
    await sees(page, "New version of Chaser");
    await sees(editorOf(page), "// after the submit");
    expect(await page.getByText("was submitted after this draft").count()).toBe(0);
  });

  test("stay in the editor when a session ends, and leave the browser with an erased account", async () => {
    const [arena, user] = [await server.arena(), await server.signUp()];
    const page = await opened(`/arenas/${arena.slug}/enter`, user);
    await paste(page, "// hours of work");
    await page.context().clearCookies();
    await button(page, "Try it").click();
    await sees(page, "Your session has ended.");
    await sees(editorOf(page), "// hours of work");

    await signIn(page, user.token);
    const stored = () => page.evaluate("JSON.stringify(localStorage)");
    expect(await stored()).toContain("hours of work");
    await confirm(page, "Erase", { name: user.name });
    await expect.poll(stored).not.toContain("hours of work");
  });

  test("and the token that the first release stored pass to their user's session", async () => {
    const [arena, user, page] = [await server.arena(), await server.signUp(), await visit(server.url)];
    await page.goto("/");
    const draft = JSON.stringify({
      role: "cat",
      language: "javascript",
      files: { "bot.js": "// old draft" },
    });
    await page.evaluate((old) => Object.assign(localStorage, old) && null, {
      "hilltop.token": user.token,
      [`hilltop.draft.${arena.slug}.cat`]: draft,
    });
    await page.goto(`/arenas/${arena.slug}/enter`);
    await sees(editorOf(page), "// old draft");
    await sees(page, user.token);
    await page.reload();
    await link(page, user.name).waitFor();
    expect(await page.evaluate("JSON.stringify(localStorage)")).not.toContain(user.token);
  });
});

describe.skipIf(!visit)("forms", () => {
  test("an older Manage tab sends only its own change, and is told of a conflict", async () => {
    const arena = await server.arena({ publicSources: true });
    const page = await opened(`/arenas/${arena.slug}/manage`);
    await page.getByLabel("Memory (MB)").fill("100");
    await admin.patch(arena.path, { settings: { publicSources: false } });
    await button(page, "Save").click();
    await sees(page, "Saved.");
    expect((await admin.get(arena.path)).settings).toMatchObject({ publicSources: false, memoryMb: 100 });

    await page.getByLabel("Bots a user and role").fill("2");
    expect(await page.getByText("Saved.").count()).toBe(0);
    await page.getByLabel("Memory (MB)").fill("200");
    await admin.patch(arena.path, { settings: { maxBotsPerUser: 9 } });
    await button(page, "Save").click();
    await sees(page.getByRole("alert"), "Someone has changed “Bots a user and role” in the meantime.");
    await button(page, "Save").click();
    await sees(page, "Saved.");
    expect((await admin.get(arena.path)).settings).toMatchObject({ maxBotsPerUser: 9, memoryMb: 200 });
  });

  test("a secret stays in view on a phone, whatever the user does next", async () => {
    const page = await visit(server.url, { viewport: { width: 375, height: 667 } });
    await page.goto(`/arenas/${(await server.arena()).slug}/enter`);
    await paste(page, "// as a guest");
    await page.getByLabel("Your name").fill("On a phone");
    await button(page, "Sign up").click();
    await button(page, "Submit").scrollIntoViewIfNeeded();
    const { y, height } = await page.getByText("This is your token").boundingBox();
    expect([y >= 0, y + height <= 667]).toEqual([true, true]);
    await sees(editorOf(page), "// as a guest");
    await page.getByLabel("Role").selectOption("catcher");
    await link(page, "Rules").click();
    await sees(page, "This is your token");
  });

  test("a double click submits once, however quick or slow", async () => {
    const arena = await server.arena();
    const id = await arena.submit(chaser);
    const page = await opened(`/arenas/${arena.slug}/enter?bot=${id}`);
    await button(page, "Submit").evaluate((submit) => [submit.click(), submit.click()]);
    await link(page, "Version 2").waitFor();
    await button(page, "Submit").dblclick({ delay: 200 });
    await link(page, "Version 3").waitFor();
    await arena.settled();
    expect((await admin.get(`/v1/bots/${id}`)).version).toBe(3);
  });

  test("say so when offline, and send nothing later", async () => {
    const [arena, user] = [await server.arena(), await server.signUp()];
    const page = await opened("/account", user);
    const editor = await secondTab(page, `/arenas/${arena.slug}/enter`);
    await editor.getByLabel("Bot's name").fill("Unasked");
    await button(page, "Sign out…").click();
    await page.context().setOffline(true);
    await button(page.getByRole("dialog"), "Sign out").click();
    await button(editor, "Submit").click();
    for (const tab of [page, editor]) await sees(tab.getByRole("alert"), /reach/);
    await page.context().setOffline(false);
    await editor.getByLabel("Bot's name").fill("Asked");
    await button(editor, "Submit").click();
    await link(editor, "Version 1").waitFor();
    expect((await admin.get(`${arena.path}/bots`)).items.map(({ name }) => name)).toEqual(["Asked"]);
  });

  test("keep unsaved settings across tabs, and a search across Back", async () => {
    const arena = await server.arena();
    await arena.submit(chaser);
    const page = await opened(`/arenas/${arena.slug}/manage`);
    await page.getByLabel("Memory (MB)").fill("100");
    await link(page, "Bots").click();
    await page.getByRole("searchbox").fill("chas");
    await link(page, "Chaser").click();
    await page.getByRole("heading", { name: "Source" }).waitFor();
    await page.goBack();
    expect(await page.getByRole("searchbox").inputValue()).toBe("chas");
    await link(page, "Manage").click();
    expect(await page.getByLabel("Memory (MB)").inputValue()).toBe("100");
    await button(page, "Discard").click();
    expect(await page.getByLabel("Memory (MB)").inputValue()).toBe("128");
  });

  test("forget a password once it is set, and name a session by its browser", async () => {
    const user = await server.signUp();
    const other = await visit(server.url, {
      userAgent: "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0",
    });
    await signIn(other, user.token);
    const page = await opened("/account", user);
    await sees(page, "Firefox on Linux");
    const password = page.locator("[type=password]");
    await password.fill("a long password");
    await password.press("Enter");
    await expect.poll(() => password.evaluateAll((all) => all.map(({ value }) => value).join(""))).toBe("");
  });

  test("empty a webhook's fields once it is added, and the staff's log is in words", async () => {
    const arena = await server.arena();
    const page = await opened(`/arenas/${arena.slug}/webhooks`, admin, {
      timezoneId: "Asia/Tokyo",
      locale: "en-GB",
    });
    await page.getByLabel("URL").fill((await startReceiver()).url);
    await page.getByLabel("Format").selectOption("Slack");
    await button(page, "Add").click();
    await sees(page, "Slack, sent when ranks change.");
    await expect.poll(() => page.getByLabel("URL").inputValue()).toBe("");

    await admin.put(`/v1/bots/${await arena.submit(chaser)}/ban`, { reason: "Copied" });
    await admin.post(`${arena.path}/tournaments`, { seed: "lucky" });
    await admin.patch(arena.path, { settings: { closesAt: "2999-01-01T00:00:00Z" } });
    await link(page, "People").click();
    for (const words of [/Ban a bot: Chaser.*Reason: Copied/, "Seed: lucky", "1 Jan 2999, 09:00"])
      await sees(page.getByRole("region", { name: "What staff have done" }), words);
  });

  test("replacing a final board asks first", async () => {
    const arena = await server.arena({ closesAt: longAgo() });
    await expect.poll(async () => (await admin.get(arena.path)).final).toBe(true);
    const { liveTournamentId } = await admin.get(arena.path);
    const page = await visit(server.url);
    await signIn(page, ADMIN_TOKEN);
    await page.goto(`/arenas/${arena.slug}/manage`);
    await confirm(page, "Rerun everything");
    await expect.poll(async () => (await admin.get(arena.path)).liveTournamentId).not.toBe(liveTournamentId);
  });
});

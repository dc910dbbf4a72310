// What the site says is so, stays so, and is in plain words.
import { randomUUID } from "node:crypto";
import { findArena, requestRevision, withArena } from "@hilltop/store";
import { sql } from "kysely";
import { describe, expect, test } from "vitest";
import { allergic, cat, chaser, filler, firstStep, signer, wanderer } from "../../test/support/bots.ts";
import { button, link, paste, region, sees, signIn, startBrowser } from "../../test/support/browser.ts";
import { startReceiver } from "../../test/support/receiver.ts";
import { startServer } from "../../test/support/server.ts";
import { ensureSite } from "../cli/src/server/site.ts";

const visit = await startBrowser();
const server = await startServer({ siteFolder: await ensureSite() });
const { admin } = server;

async function opened(path, user?, options = {}) {
  const page = await visit(server.url, options);
  if (user) await signIn(page, user.token);
  await page.goto(path);
  return page;
}

async function played(bots, settings = {}, game?) {
  const arena = await server.arena(settings, game);
  const ids = [];
  for (const bot of bots) ids.push(await arena.submit(bot));
  await arena.settled();
  return { ...arena, ids, page: `/arenas/${arena.slug}` };
}

const badge = (page, text) => page.locator("header .badge").getByText(text, { exact: true }).waitFor();

describe.skipIf(!visit)("the site", () => {
  test.each(["light", "dark"])("changes its colours by the theme button, from %s", async (colorScheme) => {
    const page = await opened("/", undefined, { colorScheme });
    const colour = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
    const before = await colour();
    await button(page, "Dark theme").click();
    await expect.poll(colour).not.toBe(before);
  });

  test("shows a bot's counted matches alone, calls it ranked while it is, and says who was disqualified", async () => {
    const arena = await played([firstStep, chaser, allergic]);
    await arena.submit(signer);
    await admin.post(`/v1/bots/${arena.ids[1]}/versions`, { language: "js", source: "(" });
    await arena.settled();
    const page = await opened(`/bots/${arena.ids[1]}`);
    await badge(page, "ranked");
    await sees(page, "Its newest, version 2, is rejected.");
    await expect
      .poll(() => region(page, "Matches").getByRole("link").allTextContents())
      .toEqual(["First step v Chaser"]);
    expect(await region(page, "Matches").locator(".number").textContent()).toMatch(/^63\.00 \d+ games?$/);
    await expect
      .poll(() => region(page, "Mean scores by opponent").locator("tbody tr").allTextContents())
      .toEqual(["First step63.00"]);
    await page.getByLabel("Also those that don't count").check();
    await sees(page.getByRole("listitem").filter({ hasText: "Allergic" }), "not counted");

    await page.goto(arena.page);
    await sees(region(page, "Cats").getByRole("group"), /Disqualified.*/);
    await link(region(page, "Cats").getByRole("group"), "Allergic").waitFor();
  });

  test("takes a new arena's settings and options from a form, states them in the rules, and resets an emptied option", async () => {
    const page = await opened("/host", admin);
    await page.getByRole("combobox", { name: /^Game/ }).selectOption("maze");
    await page.getByLabel("Slug").fill("small");
    await page.getByLabel(/^Size.*whole field/).fill("5");
    await page.getByLabel(/^Goal/).fill("1000");
    await button(page, "Create").click();
    await button(page, "Save").waitFor();
    await page.getByLabel(/^Goal/).clear();
    await page.getByRole("spinbutton", { name: /^Games a match/ }).fill("7");
    await button(page, "Save").click();
    await sees(page, "Saved.");
    expect(await admin.get("/v1/arenas/small")).toMatchObject({
      needsRerun: false,
      settings: { options: { size: 5, goal: 616448 } },
    });

    await link(page, "Rules").click();
    await sees(page, "This arena differs from the text below. Size: 5, not 8.");
    const terms = region(page, "In this arena");
    await expect.poll(() => terms.textContent()).toMatch(/Games a match7.*LanguagesJavaScript/);
    expect(await terms.textContent()).not.toMatch(/Java\b|Executable/);
    await link(page, "Leaderboards").click();
    await sees(page, /Equal scores are parted by the tie-break: .+, where \w+ is better/);
  });

  test("follows an arena's entrants, deadline, closing and reopening without a reload", async () => {
    const arena = await played([]);
    const page = await opened(`${arena.page}/bots`, undefined, { timezoneId: "Asia/Tokyo", locale: "en-GB" });
    await sees(page, "Nobody has entered yet.");
    await arena.submit(chaser);
    await link(page, "Chaser").waitFor();
    await admin.patch(arena.path, { settings: { closesAt: "2999-01-01T00:00:00Z" } });
    await sees(page, "closes 1 Jan 2999, 09:00");
    await admin.patch(arena.path, { settings: { closesAt: new Date(Date.now() + 1500).toISOString() } });
    await badge(page, /^(closed|final)$/);
    await admin.patch(arena.path, { settings: { closesAt: null } });
    await badge(page, "open");
  });

  test("follows a ladder's matches, offers more than a hundred, and keeps each on few lines on a phone", async () => {
    const arena = await played(
      [],
      { format: "ladder", gamesPerBot: 1, gamesPerMatch: 1, options: { turns: 1 } },
      "halite2",
    );
    const page = await opened(`${arena.page}/matches`, undefined, { viewport: { width: 375, height: 667 } });
    await sees(page, "No match counts yet.");
    for (const name of ["A bot with a long name", "Another long name"])
      await arena.submit({ name, language: "js", source: "const takeTurn = () => [];" });
    const shown = () => page.locator(".matches li").count();
    await expect.poll(shown).toBe(1);
    await arena.settled();

    await withArena(server.db, (await findArena(server.db, { slug: arena.slug })).id, async (tx, locked) => {
      await sql`
        with copies as (
          insert into matches (arena_id, tournament_id, version_ids, number, games, finished_at)
          select arena_id, tournament_id, version_ids, number + copy, games, now()
          from matches, generate_series(1, 109) as copy where arena_id = ${locked.id} returning id, tournament_id
        )
        insert into seats (match_id, seat, tournament_id, version_id, name, role, mean, scores, ranks, faults)
        select id, seat, tournament_id, version_id, name, role, mean, scores, ranks, faults
        from copies join seats using (tournament_id)
      `.execute(tx);
      await requestRevision(tx, locked.id);
    });
    await button(page, "Show more").click();
    await expect.poll(shown).toBe(110);
    expect((await page.locator(".matches li").first().boundingBox()).height).toBeLessThan(110);
  });

  test("pages a long board, searches it, and shows one's own bot that is far down", async () => {
    const [arena, user] = [await played([chaser]), await server.signUp()];
    const id = await arena.submit(firstStep, user);
    await arena.settled();
    const {
      revision,
      items: [own],
    } = await arena.board("cat");
    const others = Array.from({ length: 150 }, (_, index) => ({
      ...own,
      botId: randomUUID(),
      name: `Other ${index}`,
      author: "them",
      rank: index + 1,
    }));
    const { id: arenaId } = await findArena(server.db, { slug: arena.slug });
    await server.db
      .updateTable("leaderboards")
      .set({ items: JSON.stringify([...others, { ...own, botId: id, rank: 151 }]) })
      .where((where) => where.and({ arenaId, revision, role: "cat" }))
      .execute();
    await server.db.updateTable("arenas").set({ edition: 1 }).where("id", "=", arenaId).execute();

    const cats = region(await opened(arena.page, user), "Cats");
    const rows = () => cats.locator("tbody tr").count();
    await sees(cats.getByRole("list", { name: "Your bots" }), "First step has rank 151");
    expect(await rows()).toBe(100);
    await button(cats, "Show more").click();
    await expect.poll(rows).toBe(151);
    await cats.getByLabel("Search the cats").fill("other 14");
    await expect.poll(rows).toBe(11);
  });

  test("notices that a webhook has been disabled", async () => {
    const [arena, receiver] = [await played([chaser]), await startReceiver(() => [410])];
    const page = await opened(`${arena.page}/webhooks`, admin);
    await page.getByLabel("URL").fill(receiver.url);
    await button(page, "Add").click();
    await sees(page, "This is the secret");
    await arena.submit(firstStep);
    await page.getByText("disabled", { exact: true }).waitFor();
  });

  test("puts the API's refusals in plain words, and times in the reader's zone", async () => {
    const [arena, user] = [await played([], { maxBotsPerUser: 1 }), await server.signUp()];
    await arena.submit(firstStep, user);
    const page = await opened(`${arena.page}/enter`, user, { timezoneId: "Asia/Tokyo", locale: "en-GB" });
    const alert = page.getByRole("alert");
    await page.getByLabel("Bot's name").fill("Second");
    await button(page, "Submit").click();
    await sees(alert, "limit of 1 bots for the role cat.");

    await page.route("**/v1/arenas/*", () => {});
    await admin.patch(arena.path, { settings: { closesAt: "2020-01-01T00:00:00Z" } });
    await button(page, "Submit").click();
    await sees(alert, "This arena closed at 1 Jan 2020, 09:00.");
    await page.unrouteAll();

    await page.goto("/bots/nonsense");
    await sees(alert, "There is no such bot.");
    await page.context().clearCookies();
    await page.goto(`${arena.page}/webhooks`);
    await sees(alert, "You are not signed in.");
  });

  test("tells a Python bot's author of None", async () => {
    const page = await opened(`${(await played([])).page}/enter`, admin);
    await page.getByLabel("Language").selectOption("python");
    await paste(page, "def take_turn(field): pass");
    await button(page, "Try it").click();
    await sees(page.getByRole("alert"), /\bNone\b/);
  });

  test("marks a match's best and worst games and its fault, and goes straight to a lone game", async () => {
    const moody = cat(
      "Moody",
      `if (turn === 3 && Math.random() < 0.3) return [0, 0];\n${wanderer.source.split("\n").slice(1, -1).join("\n")}`,
    );
    const [many, one] = [
      await played([moody, filler], { gamesPerMatch: 12, onFault: "forfeit" }),
      await played([firstStep, chaser], { gamesPerMatch: 1 }),
    ];
    const { id, bots } = await admin.get(`/v1/matches/${(await many.matches())[0].id}`);
    const page = await opened(`/matches/${id}`);
    const { scores, faultyGames } = bots[0];
    await page
      .getByRole("link", { name: new RegExp(`^Game ${scores.indexOf(Math.max(...scores)) + 1} .* best$`) })
      .waitFor();
    expect(await page.getByRole("link", { name: /fault$/ }).count()).toBe(faultyGames.length);
    expect(faultyGames.length).toBeGreaterThan(0);

    await page.goto(`/matches/${(await one.matches())[0].id}`);
    await page.waitForURL(/games\/1$/);
  });
});

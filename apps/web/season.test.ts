// A season as its organiser and its visitors see it.
import { once } from "node:events";
import { createServer } from "node:http";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  button,
  confirm,
  expectAccessible,
  link,
  region,
  sees,
  signIn,
  startBrowser,
} from "../../test/support/browser.ts";
import { longAgo } from "../../test/support/course.ts";
import { answering, gameModule, ownGames } from "../../test/support/games.ts";
import { startServer } from "../../test/support/server.ts";
import { ensureSite } from "../cli/src/server/site.ts";

const { games } = await ownGames({
  "bid.ts": gameModule(
    "bid",
    "round-robin",
    `async referee({ seats, replay }) {
      const scores = await Promise.all(seats.map((seat) => seat.ask(0, Number)));
      replay.moves.push(...scores);
      return { scores };
    }`,
  ),
});
const visit = await startBrowser();
const server = await startServer({ games, siteFolder: await ensureSite() });
const { admin, stranger } = server;

async function opened(path, user?, options = {}) {
  const page = await visit(server.url, { reducedMotion: "reduce", ...options });
  if (user) await signIn(page, user.token);
  await page.goto(path);
  return page;
}

async function league(size, settings = {}) {
  const arena = await server.arena({ gamesPerMatch: 1, ...settings }, "bid");
  for (let bid = 1; bid <= size; bid++) await arena.submit(answering(bid, `Bid ${bid}`));
  await arena.settled();
  return { ...arena, page: `/arenas/${arena.slug}` };
}

describe.skipIf(!visit)("a season", () => {
  test("goes from a league's top six to a knockout, which a visitor follows round by round", async () => {
    const host = await opened(`${(await league(7)).page}/manage`, admin);
    await host.getByText("Go on to a next stage").click();
    const form = region(host, "Next stage");
    await form.getByLabel("Its title").fill("The Cup");
    await form.getByLabel("Slug").fill("cup");
    await form.getByLabel("Top ranks").fill("6");
    await form.getByLabel("Format").selectOption({ label: "knockout" });
    await form.getByLabel("A bracket's rounds").selectOption({ label: "Held back until you reveal each" });
    await button(form, "Create").click();
    await host.waitForURL(/cup\/manage/);
    const visitor = await opened("/arenas/cup/bracket", undefined, { viewport: { width: 375, height: 700 } });
    await sees(visitor, "Waiting for the draw");
    await admin.patch("/v1/arenas/cup", { settings: { closesAt: longAgo() } });
    await link(host, "Bracket").click();
    await sees(host, "Champion");

    const names = ["Quarter-finals", "Semi-finals", "Final"];
    for (const [revealed, name] of names.entries()) {
      await region(visitor, name).getByText("not revealed").waitFor();
      expect(await visitor.locator(".rounds > section").count()).toBe(revealed + 1);
      expect(await region(visitor, name).locator(".won, strong").count()).toBe(0);
      expect(await visitor.getByText("Champion").count()).toBe(0);
      expect((await stranger.get("/arenas/cup")).match(/<meta name="description"[^>]*/)[0]).not.toContain(
        "Bid",
      );
      await button(host, `Reveal: ${name}`).click();
      await region(visitor, name).locator(".won").first().waitFor();
    }
    await expect.poll(() => visitor.locator(".champion a").textContent()).toBe("Bid 7");
    await expectAccessible(visitor);

    await admin.put(`/v1/bots/${(await admin.get("/v1/arenas/cup/bracket")).champion.botId}/ban`, {
      reason: "Copied",
    });
    await expect.poll(() => visitor.locator(".champion a").textContent()).toBe("Bid 6");
    await sees(region(visitor, "Final"), "banned, and takes no place");

    await visitor.getByLabel("Hide results until I ask").check();
    expect(await visitor.locator(".won, .champion, .rounds > section + section").count()).toBe(0);
    await link(visitor, "Watch Bid 4 v Bid 3").click();
    await sees(visitor, "Bid 4 v Bid 3: 0–0");
    await button(visitor, "End").waitFor();
    expect(await visitor.locator("main").textContent()).not.toMatch(/wins|beats/);
    await button(visitor, "End").click();
    await sees(visitor, "Bid 4 v Bid 3: 1–0");
    await button(visitor, "Next game").click();
    await sees(visitor, "Watch, and see.");
    await button(visitor, "End").click();
    await sees(visitor, "Bid 4 beats Bid 3, 2–0.");
  });

  test("stays frozen when a held bracket gives way to another format, until the host reveals it", async () => {
    const arena = await server.arena({ format: "knockout", revealsRounds: true, gamesPerMatch: 1 }, "bid");
    for (const bid of [1, 2]) await arena.submit(answering(bid, `Bid ${bid}`));
    await admin.patch(arena.path, { settings: { closesAt: longAgo() } });
    await expect.poll(() => admin.get(arena.path)).toMatchObject({ final: true });
    await admin.patch(arena.path, { settings: { format: "round-robin" } });
    await admin.post(`${arena.path}/tournaments`, {});
    const visitor = await opened(`/arenas/${arena.slug}`);
    await sees(visitor, "Results are frozen until the host reveals them.");
    const host = await opened(`/arenas/${arena.slug}/manage`, admin);
    await confirm(host, "Reveal");
    await link(visitor, "Bid 2").first().waitFor();
  });

  test("has the organiser's words, which run no script, and a schedule in the visitor's time", async () => {
    const arena = await league(2, { closesAt: "2999-01-01T00:00:00Z" });
    const words =
      '**Prizes** & "glory" <script>document.title = "ran"</script> [Go](javascript:alert(1)) ![Cup](http://127.0.0.1:1/cup.png)';
    const host = await opened("/host", admin);
    await host.getByLabel("The site's name").fill("Spring <Open>");
    await host.getByLabel("Its front page").fill("Welcome to **spring**");
    await region(host, "Preview").locator("strong").waitFor();
    await admin.patch("/v1/site", { name: "From another tab" });
    await button(region(host, "The site"), "Save").click();
    await sees(host, "in the meantime");
    await button(region(host, "The site"), "Save").click();
    await sees(host, "Saved.");
    await host.goto(`${arena.page}/manage`);
    await host.getByLabel("Description").fill(words);
    await button(host, "Save").click();
    await sees(host, "Saved.");

    const page = await opened("/", undefined, { timezoneId: "Asia/Tokyo", locale: "en-GB" });
    await sees(page, "Welcome to spring");
    await page.goto(arena.page);
    await sees(region(page, "About this arena"), "<script>");
    expect([await page.title(), await page.getByText("Go", { exact: true }).getAttribute("href")]).toEqual([
      "bid · Spring <Open>",
      "",
    ]);
    await sees(region(page, "Schedule"), "1 Jan 2999, 09:00");
    expect(await stranger.get(arena.page)).toMatch(
      /og:title" content="bid".*og:description" content="Prizes &amp; &quot;glory&quot; &lt;script.*Best player: Bid 2\./,
    );
  });

  test("can be embedded, as a stranger sees it, and no other page can", async () => {
    const [open, hidden] = [await league(2), await league(2, { visibility: "private" })];
    const [match] = await open.matches();
    const paths = [`/embed${open.page}`, `/embed/matches/${match.id}/games/1`, `/embed${hidden.page}`];
    const other = createServer((_request, response) =>
      response
        .setHeader("content-type", "text/html")
        .end(paths.map((path) => `<iframe src="${server.url}${path}"></iframe>`).join("")),
    );
    await once(other.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void other.close());
    const page = await visit("http://127.0.0.1");
    await page.context().request.post(`${server.url}/v1/sessions`, { data: { token: admin.token } });
    await page.goto(`http://127.0.0.1:${other.address().port}`);
    const [board, replay, secret] = paths.map((_, index) => page.locator("iframe").nth(index).contentFrame());
    await sees(replay, "Bid 2 wins");
    await sees(secret, "There is no arena");
    const [tab] = await Promise.all([page.context().waitForEvent("page"), link(board, "Bid 2").click()]);
    await link(tab, "admin").waitFor();

    for (const path of ["/", open.page, "/account", "/docs", `/embed${open.page}/manage`])
      expect((await stranger.call("GET", path)).headers.get("content-security-policy"), path).toContain(
        "frame-ancestors 'none'",
      );
    expect(await stranger.get(hidden.page)).not.toContain("Bid");
  });

  test("lets an entrant challenge a rival from its page", async () => {
    const [arena, user] = [await league(1), await server.signUp()];
    const own = await arena.submit(answering(5, "Mine"), user);
    await arena.settled();
    const page = await opened(arena.page, user, { viewport: { width: 375, height: 667 } });
    await link(region(page, "Players"), "Bid 1").click();
    await confirm(page, "Challenge");
    await sees(page, "Against Mine: 0–2 in 2 games");
    await expect.poll(async () => (await page.getByText("Against Mine:").boundingBox()).y).toBeLessThan(667);
    await page.goto(`/bots/${own}`);
    await sees(page, "Against Bid 1: 2–0 in 2 games");

    await user.delete(`/v1/users/${user.id}`);
    const opponents = (await opened(`${arena.page}/play`, admin))
      .getByLabel("Opponent")
      .locator("optgroup option");
    await expect.poll(() => opponents.allTextContents()).toEqual(["2. Bid 1"]);
  });
});

// The site says who won and why, and what an arena's figures mean.
import { fileURLToPath } from "node:url";
import { loadGames } from "@hilltop/games";
import { describe, expect, test } from "vitest";
import { allergic, chaser, firstStep, signer } from "../../test/support/bots.ts";
import { button, expectAccessible, link, region, sees, startBrowser } from "../../test/support/browser.ts";
import { answering, gameModule, ownGames } from "../../test/support/games.ts";
import { startServer } from "../../test/support/server.ts";
import { ensureSite } from "../cli/src/server/site.ts";

const examples = await loadGames(fileURLToPath(new URL("../../examples", import.meta.url)));
const REFEREE =
  "async referee({ seats }) { return { scores: await Promise.all(seats.map((seat) => seat.ask(seat.index, Number))) }; }";
const own = await ownGames({
  "bid.ts": gameModule("bid", "round-robin", REFEREE),
  "auction.ts": gameModule("auction", "melee", REFEREE),
});
const visit = await startBrowser();
const server = await startServer({
  games: new Map([...examples.games, ...own.games]),
  siteFolder: await ensureSite(),
});

async function played(game, bots, settings = {}) {
  const arena = await server.arena({ gamesPerMatch: 1, ...settings }, game);
  const ids = [];
  for (const bot of bots) ids.push(await arena.submit(bot));
  await arena.settled();
  const { id } = (await arena.matches()).findLast(({ counts }) => counts);
  const page = await visit(server.url, { reducedMotion: "reduce" });
  await page.goto(`/arenas/${arena.slug}`);
  return { ...arena, ids, page, match: `/matches/${id}` };
}

const pulling = (effort, index) => answering(effort, `Puller ${"ABCD"[index]}`);

describe.skipIf(!visit)("the site", () => {
  test("has the arenas' tied leaders, a picture, and a recent game that counts on its front page", async () => {
    const arena = await played("catch-the-cat", [
      firstStep,
      { ...firstStep, name: "Twin" },
      chaser,
      allergic,
    ]);
    await arena.submit(signer);
    await arena.settled();
    const { page } = arena;
    await page.goto("/");
    await sees(page, /^(First step and Twin|Twin and First step) \d/);
    const picture = page.getByRole("img", { name: "A game of Catch the Cat" });
    await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);

    await server.admin.delete(
      `/v1/bots/${(await arena.board("catcher")).items.find(({ name }) => name === signer.name).botId}`,
    );
    await arena.settled();
    await page.reload();
    const recent = page.getByRole("region", { name: /^A recent game/ });
    await sees(recent, "Chaser");
    expect(await recent.textContent()).not.toContain(signer.name);
  });

  test.each([
    [[5, 5, 5, 5], /^It is a draw\.$/, "The rope has not moved."],
    // The bot that saves all its strength outscores a winner who has spent it.
    [
      [0, 1, 2, 10],
      /^Team (red|blue) wins: (Puller . and Puller D|Puller D and Puller .)\.$/,
      "The rope ends",
    ],
  ])("tells the result of a team game alike everywhere: %j", async (efforts, result, reason) => {
    const { page, match } = await played("tug-of-war", efforts.map(pulling));
    await link(page, "Matches").click();
    await sees(page.locator(".matches"), result);
    await sees(page.locator(".matches"), /^Puller . and Puller . v Puller . and Puller .$/);
    await page.goto(match);
    await sees(page.locator(".story"), result);
    await sees(page.locator(".story"), reason);
    const colours = await page
      .locator("h2.dot")
      .evaluateAll((all) => all.map(({ style }) => style.getPropertyValue("--seat")));
    expect(colours).toEqual(["var(--seat1)", "var(--seat1)", "var(--seat4)", "var(--seat4)"]);
    expect(await page.locator(".scene circle").count()).toBe(5);
    await expectAccessible(page);
  });

  test("says what has decided a game of Halite II in which nobody moved", async () => {
    const idle = ["A", "B"].map((name) => answering("[]", name));
    const { page, match } = await played("halite2", idle, { gamesPerBot: 1, options: { turns: 2 } });
    await page.goto(match);
    await sees(
      page.locator(".story"),
      /The limit of 2 turns is reached\. [AB] and [AB] built as many ships, .* a lot has decided\./,
    );
  });

  test("draws Connect Four, and has its rules", async () => {
    const bots = ["findIndex", "findLastIndex"].map((find) =>
      answering(`view.columns.${find}((discs) => discs.length < 6)`, find),
    );
    const { page, match } = await played("connect-four", bots);
    await link(page, "Rules").click();
    await sees(page, "The first with four in a line wins");
    await page.goto(match);
    await button(page, "End").click();
    await expect.poll(() => page.locator(".scene circle").count()).toBe(7);
    await sees(page.locator(".story"), /find(Last)?Index has four in a line\./);
  });

  test("lists who answered what without a drawing, explains a ranking by wins, and opens both matches of a pairing", async () => {
    const bots = [answering("7 + view", "High"), answering(3, "Low")];
    const { page, match, board } = await played("bid", bots, { ranking: "wins", gamesPerMatch: 2 });
    await sees(page.getByRole("row", { name: /Low/ }), /^0\.0% to \d+\.\d%$/);
    expect(await board("player", "?format=markdown")).toMatch(
      /^\| Rank \| Bot \| Author \| Language \| Wins \|/,
    );
    await link(page, "Rules").click();
    await sees(region(page, "How it is decided"), "ranked by their share of wins");
    await link(page, "Matches").click();
    await link(page, "High, in seat 1, against Low: 7.0").waitFor();
    await link(page, "High, in seat 2, against Low: 8.0").click();
    await page.getByRole("heading", { name: "Low v High" }).waitFor();
    await sees(page, "High wins 2 of 2 games.");
    await page.goto(`${match}/games/1?move=1`);
    await sees(region(page, "The latest moves"), "Low: 3");
    await expectAccessible(page);
  });

  test("names a melee's winners, and sorts its opponents by who came ahead", async () => {
    const bots = [answering(1, "Abel"), answering(2, "Middle"), answering(3, "Zed")];
    const { page, match, ids } = await played("auction", bots, { gamesPerMatch: 2 });
    await page.goto(match);
    await page.getByRole("link", { name: /^Game 2 .*Zed/ }).waitFor();
    await page.goto(`/bots/${ids[1]}`);
    await expect
      .poll(() => region(page, "Mean scores by opponent").locator("tbody tr").allTextContents())
      .toEqual(["Zed0% of games", "Abel100% of games"]);
  });

  test("gives the ranked version's language, lists references in Markdown, and names options in words", async () => {
    const { page, ids, board, settled } = await played("catch-the-cat", [
      firstStep,
      { ...chaser, reference: true },
    ]);
    await server.admin.post(`/v1/bots/${ids[0]}/versions`, { language: "lua", source: "(" });
    await settled();
    await page.goto(`/bots/${ids[0]}`);
    await sees(page, /in JavaScript\..*version 2, is rejected/);
    expect(await board("catcher", "?format=markdown")).toContain("|  | Chaser (reference) |");
    await page.goto(`/arenas/${(await server.arena({}, "ants")).slug}/rules`);
    await sees(region(page, "In this arena"), "Range of sight, squared");
  });
});

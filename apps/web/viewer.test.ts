import { builtInGames, houseBotSource } from "@hilltop/games";
import { describe, expect, test } from "vitest";
import { cat, chaser, firstStep, STEP } from "../../test/support/bots.ts";
import {
  button,
  expectAccessible,
  link,
  region,
  sees,
  signIn,
  startBrowser,
} from "../../test/support/browser.ts";
import { startServer } from "../../test/support/server.ts";
import { ensureSite } from "../cli/src/server/site.ts";

const visit = await startBrowser();
const server = await startServer({ siteFolder: await ensureSite() });
const { admin } = server;
const PHONE = { viewport: { width: 375, height: 667 } };

/** The site's path of an unranked game of one of a game's house bots, or of this source, against the first house bot. */
async function tried(id, options = {}, given?) {
  const [arena, game] = [await server.arena({ options }, id), builtInGames.get(id)];
  const { files, entry } = houseBotSource(game, game.houseBots.at(-1));
  const house = {
    entry,
    files: Object.fromEntries([...files].map(([path, bytes]) => [path, Buffer.from(bytes).toString()])),
  };
  const { id: tryId } = await admin.post(`${arena.path}/tries`, {
    role: game.roles[0].id,
    games: 1,
    seed: "test",
    ...(given ?? house),
  });
  await expect.poll(async () => (await admin.get(`/v1/tries/${tryId}`)).status).toBe("finished");
  return `/matches/${(await admin.get(`/v1/tries/${tryId}`)).matchId}/games/1`;
}

async function opened(path, user?, options = {}) {
  const page = await visit(server.url, options);
  if (user) await signIn(page, user.token);
  await page.goto(path);
  await page.locator(".scene").waitFor();
  return page;
}

const moveOf = async (page) => Number.parseInt(await page.locator(".counter").textContent(), 10);

describe.skipIf(!visit)("a replay", () => {
  test("says who is who, who leads, who won and why, and its chart scrubs", async () => {
    const page = await opened(`${await tried("ants", { players: 3, turns: 60 })}?move=0`);
    const story = page.locator(".story");
    await sees(story, /^All are level in ants, with \d+\.$/);
    await sees(story, /The game is over: /);
    await sees(story, /wins, with a score of|It is a draw|share the win/);
    await sees(page.locator(".caption"), /\(seat 2\) has .*\(seat 3\) has/);
    expect(await page.getByText("Final score").count()).toBe(0);

    const chart = page.getByRole("img", { name: /^Ants over the game/ });
    expect(await chart.locator("polyline").count()).toBe(3);
    await chart.click({ position: { x: 0.75 * (await chart.boundingBox()).width, y: 20 } });
    await sees(story, /^At move 4[456]$/);
    await sees(story, / leads? in ants, with \d+\./);
    await page.keyboard.press("End");
    await expect.poll(() => page.getByText("Final score").count()).toBe(3);
    await expectAccessible(page);
  });

  test("keeps its keys after a click on a control, and its viewpoint in a link", async () => {
    const page = await opened(
      `${await tried("catch-the-cat", {}, { source: firstStep.source, language: "js" })}?move=4`,
    );
    await page.getByLabel("Viewpoint").click();
    await page.keyboard.press("Escape");
    await page.getByLabel("Viewpoint").selectOption("Cat in the middle");
    await page.keyboard.press("ArrowRight");
    await button(page, "Forward").click();
    await expect.poll(() => moveOf(page)).toBe(6);
    await button(page, "Copy link to this move").click();
    await page.keyboard.press("Space");
    await button(page, "Pause").waitFor();

    await page.goto(await page.evaluate("navigator.clipboard.readText()"));
    expect([await moveOf(page), await page.getByLabel("Viewpoint").inputValue()]).toEqual([6, "1"]);
  });

  test("glides, zooms, pans and fills the screen", async () => {
    const page = await opened(
      `${await tried("catch-the-cat", {}, { source: firstStep.source, language: "js" })}?move=1`,
    );
    await page.evaluate(
      "addEventListener('transitionrun', ({ propertyName }) => (window.glided = propertyName))",
    );
    await page.keyboard.press("ArrowRight");
    await expect.poll(() => page.evaluate("window.glided")).toBe("translate");

    const view = async () => (await page.locator(".scene").getAttribute("viewBox")).split(" ").map(Number);
    const whole = await view();
    await button(page, "Zoom in").click();
    const zoomed = await view();
    expect(zoomed[2]).toBeLessThan(whole[2]);
    await page.locator(".scene").hover();
    await page.mouse.down();
    await page.mouse.move(300, 300, { steps: 3 });
    await page.mouse.up();
    expect((await view())[0]).toBeGreaterThan(zoomed[0]);
    await button(page, "Full screen").click();
    await expect.poll(() => page.evaluate("document.fullscreenElement?.className")).toBe("viewer");
  });

  test("draws a bot's marks and its failing move, and the marks for its owner alone", async () => {
    const thinker = cat(
      "Thinker",
      `console.log("@value 1,2 " + turn); console.log("@label 3,3 plan" + turn); console.log("@line 0,0 4,4");\nif (turn === 3) return [2, 0];\n${STEP}`,
    );
    const path = await tried("catch-the-cat", {}, { source: thinker.source, language: "js" });
    const page = await opened(`${path}?move=2`, admin);
    const overlay = page.locator(".overlay");
    await expect.poll(() => overlay.locator("text").allTextContents()).toEqual(["1", "plan1"]);
    await button(page, "Go to the fault").click();
    await expect.poll(() => overlay.locator("text").allTextContents()).toEqual(["3", "plan3"]);
    await sees(page.locator(".caption"), /fails after move 5: illegal move/);
    await page.getByLabel("Marks").uncheck();
    expect(await overlay.locator("title").allTextContents()).toEqual(Array(2).fill("The move that failed"));
    expect(await (await opened(`${path}?move=2`)).locator(".overlay *").count()).toBe(0);
  });

  test("shows the marks of the duel's house bots to whoever asks, and says what they mean", async () => {
    const page = await opened(`${await tried("leek-duel")}?move=12`);
    expect(await page.locator(".overlay *").count()).toBe(0);
    await page.getByLabel("Marks").check();
    await expect.poll(() => page.locator(".overlay *").count()).toBeGreaterThan(0);
    await sees(page, "Marks of Rusher: The line leads to");
  });

  test.each(["leek-duel", "halite2"])("of %s has text that can be read on a phone", async (id) => {
    const page = await opened(
      `${await tried(id, id === "halite2" ? { turns: 20 } : {})}?move=10`,
      undefined,
      PHONE,
    );
    const texts = page.locator(".scene > text");
    const sizes = () =>
      texts.evaluateAll((all) => all.map((text) => text.getAttribute("font-size") * text.getScreenCTM().a));
    await expect.poll(async () => Math.min(...(await sizes())).toFixed()).toBe("10");
    await expectAccessible(page);
    if (id !== "leek-duel") return;
    const boxes = await texts.evaluateAll((all) => all.map((text) => text.getBoundingClientRect().toJSON()));
    const collide = (a, b) =>
      a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    expect(boxes.filter((a) => boxes.some((b) => collide(a, b)))).toEqual([]);
  });

  test("has its controls in view on a laptop, and fills a sideways phone, on which a touch scrolls again after a zoom", async () => {
    const path = `${await tried("maze")}?move=5`;
    const laptop = await opened(path, undefined, { viewport: { width: 1280, height: 800 } });
    const { y, height } = await button(laptop, "Forward").boundingBox();
    expect(y + height).toBeLessThanOrEqual(800);

    const phone = await opened(path, undefined, { viewport: { width: 740, height: 360 }, hasTouch: true });
    const touchAction = () =>
      phone.locator(".scene").evaluate((scene) => getComputedStyle(scene).touchAction);
    const before = await touchAction();
    for (const name of ["Zoom in", "Zoom out"]) await button(phone, name).click({ clickCount: 3, delay: 30 });
    expect(await touchAction()).toBe(before);
    await button(phone, "Full screen").click();
    await expect.poll(async () => (await phone.locator(".scene").boundingBox()).height).toBeGreaterThan(330);
  });

  test("of a crowd lists the seats, and opens one", async () => {
    const page = await opened(`${await tried("high-ground")}?move=5`);
    await region(page, "Seats").getByRole("button").last().click();
    expect(await page.getByRole("heading", { name: /seat \d+ ·/ }).count()).toBe(1);
    await expectAccessible(page);
  });

  test("plays on the arena's page and on the home page", async () => {
    const arena = await server.arena();
    for (const bot of [firstStep, chaser]) await arena.submit(bot);
    await arena.settled();
    for (const path of ["/", `/arenas/${arena.slug}`]) {
      const page = await opened(path);
      await sees(page, /^Move [2-9] of 63$/);
      await link(page, "Open this game").click();
      await sees(page, "The score is 63, for every seat.");
    }
  });
});

describe.skipIf(!visit)("a person", () => {
  test("plays Catch the Cat by clicking, against a ranked bot", async () => {
    const arena = await server.arena();
    const [, id] = [await arena.submit(firstStep), await arena.submit(chaser)];
    await arena.settled();
    const page = await visit(server.url);
    await signIn(page, (await server.signUp()).token);
    await page.goto(`/bots/${id}`);
    await link(page, "Play against it").click();
    await button(page, "Begin").click();
    const [step, end] = [
      page.getByRole("button", { name: /^Step to/ }).first(),
      page.getByText("In the end"),
    ];
    await step.waitFor();
    await expectAccessible(page);
    for (let turns = 0; turns < 121 && !(await end.isVisible()); turns++) {
      await Promise.all([page.waitForResponse("**/moves"), step.click()]);
      await step.or(end).waitFor();
    }
    await sees(page.locator(".story"), "The cat is caught.");
  });

  /** Begins a game by hand. The function that it returns types a move, and waits for the answer. */
  async function seated(game, options = {}) {
    const page = await visit(server.url);
    await signIn(page, (await server.signUp()).token);
    await page.goto(`/arenas/${(await server.arena({ options }, game)).slug}/play`);
    await button(page, "Begin").click();
    const send = async (move, answer) => {
      await sees(page, "Your turn.");
      await page.getByLabel("Your move").fill(move);
      await button(page, "Send").click();
      await sees(page, answer);
    };
    return { page, send };
  }

  test("types a move where there is none to click, and is told of a bad one", async () => {
    const { send } = await seated("halite2", { turns: 2 });
    await send("[]", /^The start:/);
    await send("nonsense", "Have another go.");
    await send('[["t", 99, 7, 90]]', "You have no ship 99.");
    await send('[["t", 0, 7, 90]]', /^Turn 1:/);
    await send("[]", "In the end");
  });

  test("sees the maze, types calls as its rules write them, and can look at those meanwhile", async () => {
    const { page, send } = await seated("maze");
    await page.locator(".scene").waitFor();
    await send("plant(Entities.Bush)", "plant(Entities.Bush) → true");
    await link(page, "Rules").click();
    await link(page, "Play by hand").click();
    await send("mvoe(North)", "There is no call named mvoe.");
    await send("use_item(Items.Weird_Substance, 8 * 32)", /^use_item\(.*256\) → true/);
    await button(page, "End the run").click();
    await sees(page.locator(".story"), "The program has ended.");
  });

  test("loses no turn to a slip in the duel or in Ants", async () => {
    const duel = await seated("leek-duel");
    await duel.send("moveToward(", "That is no call.");
    await duel.send("getMP()", /Your call gave [1-9]/);
    await duel.send("moveToward(getNearestEnemy())", /Round 1: Your side /);

    const ants = await seated("ants");
    await sees(ants.page, "Your side has 1 ant");
    await ants.send("[]", '"ants":[[');
    await ants.send("north", "Give a list of orders");
    await expect.poll(() => ants.page.getByLabel("Your move").inputValue()).toBe("north");
    await ants.send('[[-1, -1, "n"]]', "You have no ant at row -1");
    await ants.send("[]", /^Turn 1:/);
  });
});

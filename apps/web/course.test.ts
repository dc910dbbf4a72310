import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import {
  button,
  confirm,
  expectAccessible,
  link,
  paste,
  region,
  sees,
  signIn,
  startBrowser,
} from "../../test/support/browser.ts";
import { ADMIN_TOKEN } from "../../test/support/client.ts";
import { enrol, longAgo } from "../../test/support/course.ts";
import { answering, gameModule, ownGames } from "../../test/support/games.ts";
import { startServer } from "../../test/support/server.ts";
import { ensureSite } from "../cli/src/server/site.ts";

/** Each bot scores its own answer less the other's. */
const { games } = await ownGames({
  "margin.ts": gameModule(
    "margin",
    "panel",
    `async referee({ seats, random }) {
      const [a, b] = await Promise.all(seats.map((seat) => seat.ask({ luck: random.next() }, Number)));
      return { scores: [a - b, b - a] };
    }`,
  ),
});
const visit = await startBrowser();
const server = await startServer({ games, siteFolder: await ensureSite() });
const PASSWORD = "long enough";
const LIST = "Name;Student ID;Team\r\nAda;1;Owls\r\nAlan;2;Owls\r\nBea;3;Larks\r\nIdle;4;\r\n";

/** A minute ago, as a `datetime-local` input takes it. The browsers here keep UTC. */
const justNow = () => new Date(Date.now() - 60_000).toISOString().slice(0, 16);
const open = () => visit(server.url, { timezoneId: "UTC" });

async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return parse(readFileSync(await download.path()), { columns: true, bom: true });
}

async function signUp(name) {
  const page = await open();
  await page.goto("/account");
  await page.getByLabel("Your name").fill(name);
  await page.getByLabel("Choose a password").fill(PASSWORD);
  await button(page, "Sign up").click();
  await button(page, "I have kept it").click();
  await button(page, "Sign out").waitFor();
  return page;
}

async function addMember(page, name, access) {
  await page.getByLabel("Their name").fill(name);
  await page.getByLabel("Access").selectOption(access);
  await button(page, "Add").click();
  await page.getByRole("row", { name: new RegExp(`^${name} ${access}`) }).waitFor();
}

async function submit(page, answer, name, enterAs?) {
  await page.goto("/arenas/course/enter");
  await paste(page, answering(answer).source);
  if (enterAs) await page.getByLabel("Enter it as").selectOption({ label: enterAs });
  await page.getByLabel("Bot's name").fill(name);
  await button(page, "Submit").click();
  // A reference bot waits for its first opponent.
  await expect
    .poll(() => region(page, "Submit").textContent())
    .toMatch(enterAs ? /Version 1 playing/ : /Version \d ranked/);
}

async function save(page, fields) {
  await page.goto("/arenas/course/manage");
  for (const [label, text] of Object.entries(fields)) await page.getByLabel(label).fill(text);
  await button(page, "Save").click();
  await sees(page, "Saved.");
}

const boardOf = (page) => page.locator(".standings tbody tr").allTextContents();

test.skipIf(!visit)(
  "People and Manage ask before what is hard to undo, and an older tab undoes nothing",
  async () => {
    const arena = await server.arena({}, "margin");
    const ann = await enrol(server, arena, await server.signUp("Ann"), "assistant");
    const ben = await enrol(server, arena, await server.signUp("Ben"), "entrant", { team: "Larks" });
    await arena.submit(answering(1, "Trill"), ben);
    const page = await open();
    const places = async () =>
      (await server.admin.get(`${arena.path}/members`)).items.map(({ access, team }) => `${access} ${team}`);
    const question = () => page.getByRole("dialog").filter({ has: button(page, "Go ahead") });
    await signIn(page, ADMIN_TOKEN);
    // This tab hears no news, as one in the background doesn't.
    await page.route("**/events", () => {});
    await page.goto(`/arenas/${arena.slug}/people`);
    await button(page.getByRole("row", { name: /^Ann/ }), "Change…").click();

    await enrol(server, arena, ann, "entrant");
    const change = page.getByRole("dialog", { name: /^The place of Ann/ });
    await change.getByLabel(/^Team/).fill("larks");
    await button(change, "Change").click();
    await sees(change, "Someone has changed the place of Ann");
    await expect.poll(() => change.getByLabel("Access").inputValue()).toBe("entrant");

    await change.getByLabel(/^Team/).fill("larks");
    await button(change, "Change").click();
    await sees(question(), "Ann gets to read Trill");
    await button(question(), "Close").click();
    await sees(change, "Nothing was changed.");
    expect(await places()).toEqual(["entrant null", "entrant Larks"]);
    await button(change, "Change").click();
    await button(question(), "Go ahead").click();
    await change.waitFor({ state: "detached" });

    await page.getByLabel("Their name").fill("Ben");
    await page.getByLabel("Access").selectOption("assistant");
    await button(page, "Add").click();
    await sees(page, "Ben is a member already, as entrant.");
    await confirm(region(page, "Teams"), "Change", { Name: "Swifts" });
    expect(await places()).toEqual(["entrant Swifts", "entrant Swifts"]);
    await expectAccessible(page);

    await server.admin.patch(arena.path, { settings: { closesAt: longAgo(), freezesAt: longAgo() } });
    await page.unroute("**/events");
    await page.goto(`/arenas/${arena.slug}/manage`);
    await page.getByText("final", { exact: true }).waitFor();
    await page.getByLabel("Freezes at").fill("2999-01-01T00:00");
    await button(page, "Save").click();
    await sees(question(), "The freeze has begun.");
    await button(question(), "Close").click();
    await button(page, "Open again").click();
    await sees(question(), "The results are final.");
    await button(question(), "Go ahead").click();
    await button(page, "Close now…").waitFor();
    expect((await server.admin.get(arena.path)).frozen).toBe(true);
    await server.admin.delete(`${arena.path}?confirm=${arena.slug}`);
  },
);

test.skipIf(!visit)(
  "a course runs from the class list to the revealed final and the grades",
  { timeout: 300_000 },
  async () => {
    const [admin, host, assistant, outsider] = [
      await open(),
      await signUp("Teacher"),
      await signUp("Helper"),
      await signUp("Passer-by"),
    ];
    await signIn(admin, ADMIN_TOKEN);
    await link(admin, "Host").click();
    await admin.getByRole("combobox", { name: /^Game/ }).selectOption("margin");
    await admin.getByLabel("Slug").fill("course");
    await admin.getByLabel("Who can see it").selectOption({ label: "Members only" });
    await admin.getByLabel(/^Games a match/).fill("1");
    await admin.getByLabel("Final run").fill("3");
    await button(admin, "Create").click();
    await link(admin, "People").click();
    await addMember(admin, "Teacher", "host");

    await host.goto("/arenas/course/people");
    await addMember(host, "Helper", "assistant");
    const choose = (text) =>
      host
        .getByLabel("Choose a class list…")
        .setInputFiles({ name: "class.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
    await choose(`${LIST}Twin;4;\r\n`);
    await sees(host.getByRole("alert"), 'Row 6. The student number "4" is in row 5 too.');
    await expectAccessible(host);
    await choose(LIST);
    await button(host, "Import 4 people").click();
    const links = await downloaded(host, button(host, "Save course-links.csv"));
    await submit(host, 1, "Baseline", "A reference bot");

    const students = [];
    for (const row of links.slice(0, 3)) {
      const page = await open();
      await page.goto(row.link);
      await page.getByLabel("Choose a password").fill(PASSWORD);
      await button(page, "Sign in").click();
      await page.getByRole("heading", { name: row.name }).waitFor();
      students.push(page);
    }
    const [ada, alan, bea] = students;
    await submit(ada, 5, "Hoot");
    await submit(bea, 7, "Trill");
    await outsider.goto("/arenas/course");
    await sees(outsider.getByRole("alert"), 'There is no arena "course".');

    await server.admin.patch("/v1/arenas/course", {
      settings: { freezesAt: (await server.admin.get("/v1/server")).time },
    });
    await button(alan, "Sign out").click();
    await alan.getByLabel("Name", { exact: true }).fill("Alan");
    await alan.getByLabel("Password", { exact: true }).fill(PASSWORD);
    await button(alan, "Sign in").click();
    await link(alan, "Hoot").waitFor();
    await submit(alan, 20, "Hoot");
    for (const page of [bea, assistant]) await page.goto("/arenas/course");
    await sees(bea, "Results are frozen");
    await expect
      .poll(() => boardOf(assistant))
      .toEqual([expect.stringMatching(/Hoot.*Owls.*19\.00/), expect.stringContaining("Trill")]);
    await expect
      .poll(() => boardOf(bea))
      .toEqual([expect.stringContaining("Trill"), expect.stringMatching(/Hoot.*4\.00/)]);
    expect(await link(assistant, "Manage").count()).toBe(0);

    await host.goto("/arenas/course/people");
    await confirm(host.getByRole("row", { name: /^Bea/ }), "Change", {
      "Extension until": "2999-01-01T00:00",
    });
    await save(host, { "Closes at": justNow() });
    await ada.goto("/arenas/course/enter");
    await sees(ada, "This arena is closed.");
    await submit(bea, 9, "Trill");
    await link(bea, "Leaderboards").click();
    await link(host, "People").click();
    await confirm(host.getByRole("row", { name: /^Bea/ }), "Change", { "Extension until": "" });

    await host.getByText("final", { exact: true }).waitFor();
    expect(await bea.getByText("final", { exact: true }).count()).toBe(0);
    await link(host, "Manage").click();
    await confirm(host, "Reveal");
    await bea.getByText("final", { exact: true }).waitFor();
    await expect
      .poll(() => boardOf(bea))
      .toEqual([expect.stringContaining("Hoot"), expect.stringMatching(/Trill.*8\.00/)]);

    await link(assistant, "People").click();
    const grades = await downloaded(assistant, link(assistant, "Grades (CSV)"));
    expect(
      grades.map((row) => [row.name, row.team, row.version, row.rank, row.games, row["vs Baseline"]]).sort(),
    ).toEqual([
      ["Ada", "Owls", "2", "1", "6", "19"],
      ["Alan", "Owls", "2", "1", "6", "19"],
      ["Bea", "Larks", "2", "2", "6", "8"],
      ["Idle", "", "", "", "", ""],
    ]);
    await link(host, "People").click();
    await sees(region(host, "What staff have done"), "End the freeze");

    await ada.goto("/account");
    await confirm(ada, "Erase", { "Type the name": "Ada" });
    await button(ada, "Sign up").waitFor();
    await link(host, "Manage").click();
    await confirm(host, "Delete the arena", { "Type course": "course" });
    await sees(host, "There is no arena yet.");
  },
);

test.runIf(visit)(
  "a host maps a class list's columns by hand, and is asked before its names go public",
  async () => {
    const [arena, page] = [await server.arena({}, "margin"), await open()];
    await signIn(page, ADMIN_TOKEN);
    await page.goto(`/arenas/${arena.slug}/people`);
    const buffer = Buffer.from("Pupil,Code,Groups\nKit Moss,07,Owls\n,,Larks\n");
    await page.locator("input[type=file]").setInputFiles({ name: "class.csv", mimeType: "text/csv", buffer });
    await sees(page, "choose the column of names yourself");
    for (const [label, heading] of Object.entries({ "Whole name": "Pupil", "Student number": "Code" })) {
      await page.getByLabel(label).selectOption(heading);
      await expect.poll(() => page.getByLabel(label).inputValue()).toBe(heading);
    }
    await sees(page, "Ignored: Groups.");
    await sees(page, "Row 3 is skipped.");
    await expectAccessible(page);
    await confirm(page, "Import 1 person with public names");
    expect((await server.admin.get(`${arena.path}/members`)).items).toMatchObject([
      { name: "Kit Moss", studentId: "07", team: null },
    ]);
  },
);

test.runIf(visit)(
  "a class list's column that is chosen while a preview is on its way counts too",
  async () => {
    const [arena, page, mayAnswer] = [
      await server.arena({}, "margin"),
      await open(),
      Promise.withResolvers(),
    ];
    await signIn(page, ADMIN_TOKEN);
    await page.goto(`/arenas/${arena.slug}/people`);
    const buffer = Buffer.from("Pupil,Code\nKit Moss,07\n");
    await page.locator("input[type=file]").setInputFiles({ name: "class.csv", mimeType: "text/csv", buffer });
    await sees(page, "choose the column of names yourself");
    await page.route(/\/roster\?/, (route) => mayAnswer.promise.then(() => route.continue()));
    const chosen = { "Whole name": "Pupil", "Student number": "Code" };
    for (const [label, heading] of Object.entries(chosen)) await page.getByLabel(label).selectOption(heading);
    mayAnswer.resolve();
    for (const [label, heading] of Object.entries(chosen))
      await expect.poll(() => page.getByLabel(label).inputValue()).toBe(heading);
  },
);

test.runIf(visit)("someone without a password is offered one on signing out", async () => {
  const [user, page] = [await server.signUp(), await open()];
  await signIn(page, user.token);
  await confirm(page, "Sign out", { "Choose a password": PASSWORD });
  await button(page, "Sign in").waitFor();
  expect(await server.stranger.post("/v1/sessions", { name: user.name, password: PASSWORD })).toMatchObject({
    id: user.id,
  });
});

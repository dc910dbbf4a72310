// Every route, as every kind of person. A new route fails this until it has a row.
import { expect, test } from "vitest";
import { chaser, firstStep } from "./support/bots.ts";
import { enrol, longAgo, routesOf } from "./support/course.ts";
import { startReceiver } from "./support/receiver.ts";
import { startServer } from "./support/server.ts";

const server = await startServer({ writesPerMinute: 100_000 });
const { admin } = server;
const BROKEN = { ...firstStep, source: "(" };
const { name: _name, role: _role, ...VERSION } = BROKEN;

const ADMIN = ["admin"];
const HOSTS = [...ADMIN, "host"];
const STAFF = [...HOSTS, "assistant"];
const TEAM = ["owner", "partner"];
const MEMBERS = [...STAFF, ...TEAM, "rival"];
const USERS = [...MEMBERS, "outsider"];
const ANYONE = [...USERS, "stranger"];
const ENTRANTS = USERS.filter((kind) => kind !== "admin");

async function setUp(visibility) {
  const people = { admin, stranger: server.stranger };
  for (const kind of [...ENTRANTS, "suspended"]) people[kind] = await server.signUp();
  const newArena = async () => {
    const made = await server.arena({ visibility, gamesPerMatch: 1, maxBotsPerUser: 100 });
    for (const kind of ["host", "assistant"]) await enrol(server, made, people[kind], kind);
    for (const kind of TEAM) await enrol(server, made, people[kind], "entrant", { team: "Team" });
    for (const kind of ["rival", "suspended"]) await enrol(server, made, people[kind]);
    return made;
  };
  const arena = await newArena();
  // Hosting one arena gives no right in another.
  await enrol(server, await server.arena(), people.outsider, "host");
  await admin.put(`/v1/users/${people.suspended.id}/suspension`, { reason: "Spam" });
  const bot = await arena.submit(firstStep, people.owner);
  const opponent = await arena.submit(chaser);
  await arena.settled();
  const [match] = await arena.matches();
  return {
    people,
    arena,
    newArena,
    bot,
    opponent,
    match: match.id,
    tournament: (await admin.get(arena.path)).liveTournamentId,
  };
}

/**
 * Each row has who may use the route, and makes what a call needs: its path's parameters, `body` and `query`. A row that
 * expects something other than success names that `status`. `isServerWide` rows are about no arena.
 */
function tableOf({ people: { owner, rival }, arena, newArena, bot, opponent, match, tournament }, receiver) {
  const given = (values) => async () => values;
  const rejected = async () => {
    const id = await arena.submit({ ...BROKEN, name: unique() }, owner);
    await expect.poll(async () => (await admin.get(`/v1/bots/${id}`)).status).toBe("rejected");
    return { id, n: 1 };
  };
  const newUser = async () => ({ id: (await server.signUp()).id });
  const newMember = async () => ({
    userId: (
      await admin.post(`${arena.path}/roster?publicNames=true`, `Name,Student ID\nListed,${unique()}\n`)
    ).items[0].userId,
  });
  const webhook = async (made = arena) =>
    (await owner.post(`${made.path}/webhooks`, { url: receiver.url })).id;
  const made = new Map();
  const once = (make) => () => made.get(make) ?? made.set(make, make()).get(make);
  const ownWebhook = once(async () => ({ id: await webhook() }));
  const handGame = once(async () => ({
    id: (await owner.post(`${arena.path}/hand-games`, { role: "cat" })).id,
  }));
  const ownCredential = (kind) => async (caller) => {
    if (kind === "token")
      return { id: (await caller.call("POST", "/v1/users/me/tokens", { name: "spare" })).body.id ?? bot };
    await server.stranger.call("POST", "/v1/sessions", { token: caller.token });
    return { id: (await caller.call("GET", "/v1/users/me/sessions")).body.items?.[0].id ?? bot };
  };
  let serial = 0;
  const unique = () => `${arena.slug}-${++serial}`;
  const [ofBot, ofGame] = [given({ id: bot, n: 1 }), given({ id: "catch-the-cat" })];
  const serverWide = (rows) =>
    Object.entries(rows).map(([route, [who, make]]) => ({ route, who, make, isServerWide: true }));
  const ofArena = (rows) => Object.entries(rows).map(([route, [who, make]]) => ({ route, who, make }));

  return [
    ...serverWide({
      "GET /healthz": [ANYONE],
      "GET /readyz": [ANYONE],
      "GET /metrics": [ADMIN],
      "GET /v1/server": [ANYONE],
      "GET /v1/site": [ANYONE],
      "PATCH /v1/site": [ADMIN, given({ body: {} })],
      "GET /v1/languages": [ANYONE],
      "GET /v1/games": [ANYONE],
      "GET /v1/games/{id}": [ANYONE, ofGame],
      "GET /v1/games/{id}/picture.svg": [ANYONE, ofGame],
      "GET /v1/games/{id}/starters": [ANYONE, ofGame],
      "GET /v1/games/{id}/drawing.js": [ANYONE, ofGame],
      "GET /v1/arenas": [ANYONE],
      "POST /v1/arenas": [ADMIN, async () => ({ body: { slug: unique(), game: "maze" } })],
      "POST /v1/users": [ANYONE, async () => ({ body: { name: unique() } })],
      "POST /v1/sessions": [ANYONE, given({ body: { token: rival.token } })],
      "DELETE /v1/sessions": [[...ANYONE, "suspended"]],
      "GET /v1/sign-in/{provider}": [ANYONE, given({ provider: "github", status: 404 })],
      "GET /v1/sign-in/{provider}/callback": [ANYONE, given({ provider: "github", status: 404 })],
      "GET /v1/sign-in-trouble": [ANYONE],
      "GET /v1/users": [ADMIN],
      "GET /v1/users/named": [USERS, given({ query: `?name=${owner.name}` })],
      "GET /v1/users/me": [USERS],
      "GET /v1/users/me/account": [USERS],
      "GET /v1/users/me/bots": [USERS],
      "GET /v1/users/me/tokens": [USERS],
      "GET /v1/users/me/sessions": [USERS],
      "POST /v1/users/me/tokens": [ENTRANTS, given({ body: { name: "laptop" } })],
      "DELETE /v1/users/me/tokens/{id}": [ENTRANTS, ownCredential("token")],
      "DELETE /v1/users/me/sessions/{id}": [USERS, ownCredential("session")],
      "PATCH /v1/users/me": [ENTRANTS, async ({ name = "Any" }) => ({ body: { name } })],
      "PUT /v1/users/me/password": [ENTRANTS, given({ body: { password: "long enough" } })],
      // What users may do to their own accounts is in accounts.test.ts.
      "POST /v1/users/{id}/token": [ADMIN, newUser],
      "DELETE /v1/users/{id}": [ADMIN, newUser],
      "POST /v1/users/{id}/link": [ADMIN, newUser],
      "PUT /v1/users/{id}/suspension": [
        ADMIN,
        async () => ({ ...(await newUser()), body: { reason: "Spam" } }),
      ],
      "DELETE /v1/users/{id}/suspension": [ADMIN, newUser],
      "POST /v1/invites": [ADMIN],
      "GET /v1/invites": [ADMIN],
      "DELETE /v1/invites/{id}": [ADMIN, () => admin.post("/v1/invites", {})],
      "GET /v1/workers": [ADMIN],
      "GET /v1/warnings": [ADMIN],
      "GET /v1/queue": [ADMIN],
      "GET /v1/queue/blocked": [ADMIN],
      "POST /v1/queue/blocked/retry": [ADMIN],
      "POST /v1/queue/blocked/{id}/retry": [ADMIN, given({ id: 0, status: 404 })],
    }),
    ...ofArena({
      "GET /v1/arenas/{slug}": [ANYONE],
      "GET /v1/arenas/{slug}/progress": [ANYONE],
      "GET /v1/arenas/{slug}/events": [ANYONE],
      "GET /v1/arenas/{slug}/bots": [ANYONE],
      "GET /v1/arenas/{slug}/matches": [ANYONE],
      "GET /v1/arenas/{slug}/ledger": [STAFF],
      "GET /v1/arenas/{slug}/ledger/matches": [STAFF],
      "GET /v1/bots/{id}/versions/{n}/program": [[...STAFF, ...TEAM], given({ id: bot, n: 1 })],
      "GET /v1/arenas/{slug}/grid": [ANYONE],
      "GET /v1/arenas/{slug}/leaderboards/{role}": [ANYONE, given({ role: "cat" })],
      "GET /v1/tournaments/{id}": [ANYONE, given({ id: tournament })],
      "GET /v1/matches/{id}": [ANYONE, given({ id: match })],
      "GET /v1/matches/{id}/games/{n}": [ANYONE, given({ id: match, n: 1 })],
      "GET /v1/matches/{id}/games/{n}/seats/{seat}/input": [
        [...STAFF, ...TEAM],
        given({ id: match, n: 1, seat: 0 }),
      ],
      "GET /v1/matches/{id}/games/{n}/seats/{seat}/transcript": [
        [...STAFF, ...TEAM],
        given({ id: match, n: 1, seat: 0 }),
      ],
      "GET /v1/bots/{id}": [ANYONE, ofBot],
      "GET /v1/arenas/{slug}/bracket": [ANYONE, given({ status: 404 })],
      "GET /v1/bots/{id}/challenges": [ANYONE, ofBot],
      "POST /v1/arenas/{slug}/challenges": [[...STAFF, ...TEAM], given({ body: { bot, opponent } })],
      "GET /v1/challenges/{id}": [
        ANYONE,
        once(async () => ({ id: (await admin.post(`${arena.path}/challenges`, { bot, opponent })).id })),
      ],
      "GET /v1/bots/{id}/ranks": [ANYONE, ofBot],
      "GET /v1/bots/{id}/versions": [ANYONE, ofBot],
      "GET /v1/bots/{id}/versions/{n}": [ANYONE, ofBot],
      "GET /v1/bots/{id}/versions/{n}/report": [ANYONE, ofBot],
      "POST /v1/uploads/preview": [USERS, given({ body: VERSION, query: `?slug=${arena.slug}` })],
      "POST /v1/arenas/{slug}/tries": [USERS, given({ body: { ...VERSION, role: "cat" } })],
      "GET /v1/tries/{id}": [
        [...STAFF, "owner"],
        once(() => owner.post(`${arena.path}/tries`, { ...VERSION, role: "cat" }).then(({ id }) => ({ id }))),
      ],
      "POST /v1/arenas/{slug}/hand-games": [USERS, given({ body: { role: "cat" } })],
      "GET /v1/hand-games/{id}": [[...HOSTS, "owner"], handGame],
      "POST /v1/hand-games/{id}/moves": [
        [...HOSTS, "owner"],
        async () => ({ ...(await handGame()), body: { turn: 99, move: "" }, status: 409 }),
      ],
      "DELETE /v1/hand-games/{id}": [[...HOSTS, "owner"], handGame],
      "POST /v1/arenas/{slug}/bots": [USERS, given({ body: BROKEN })],
      "POST /v1/bots/{id}/versions": [[...STAFF, ...TEAM], given({ id: bot, body: VERSION })],
      "POST /v1/bots/{id}/versions/{n}/restore": [[...STAFF, ...TEAM], given({ id: bot, n: 2 })],
      "PATCH /v1/bots/{id}": [[...HOSTS, ...TEAM], given({ id: bot, body: { description: "New" } })],
      "DELETE /v1/bots/{id}": [[...HOSTS, ...TEAM], rejected],
      "DELETE /v1/bots/{id}/versions/{n}": [[...HOSTS, ...TEAM], rejected],
      "PUT /v1/bots/{id}/ban": [HOSTS, given({ id: bot, body: { reason: "Puppet" } })],
      "DELETE /v1/bots/{id}/ban": [HOSTS, ofBot],
      "GET /v1/arenas/{slug}/webhooks": [USERS],
      "POST /v1/arenas/{slug}/webhooks": [USERS, given({ body: { url: receiver.url } })],
      "GET /v1/arenas/{slug}/webhooks/{id}/deliveries": [[...HOSTS, "owner"], ownWebhook],
      "POST /v1/arenas/{slug}/webhooks/{id}/deliveries/{deliveryId}/redeliver": [
        [...HOSTS, "owner"],
        once(async () => {
          const { id } = await ownWebhook();
          await arena.submit({ ...firstStep, name: "Announced" });
          const read = async () => (await admin.get(`${arena.path}/webhooks/${id}/deliveries`)).items[0];
          await expect.poll(async () => (await read())?.status).toBe("delivered");
          return { id, deliveryId: (await read()).id };
        }),
      ],
      "DELETE /v1/arenas/{slug}/webhooks/{id}": [
        [...HOSTS, "owner"],
        async () => {
          const other = await newArena();
          return { slug: other.slug, id: await webhook(other) };
        },
      ],
      "GET /v1/arenas/{slug}/members": [STAFF],
      "GET /v1/arenas/{slug}/teams": [STAFF],
      "PATCH /v1/arenas/{slug}/teams/{teamId}": [
        HOSTS,
        async () => ({
          teamId: (await admin.get(`${arena.path}/teams`)).items[0].id,
          body: { name: "Team" },
        }),
      ],
      "POST /v1/arenas/{slug}/preview": [HOSTS, given({ body: { arena: {} } })],
      "GET /v1/arenas/{slug}/export": [STAFF],
      "GET /v1/arenas/{slug}/log": [HOSTS],
      "PUT /v1/arenas/{slug}/members/{userId}": [
        HOSTS,
        async () => ({ ...(await newMember()), body: { access: "host" } }),
      ],
      "DELETE /v1/arenas/{slug}/members/{userId}": [HOSTS, newMember],
      "POST /v1/arenas/{slug}/members/{userId}/link": [HOSTS, newMember],
      "POST /v1/arenas/{slug}/roster": [HOSTS, async () => ({ body: `Name\n${unique()}\n` })],
      "PATCH /v1/arenas/{slug}": [HOSTS, given({ body: { title: "Another" } })],
      "POST /v1/arenas/{slug}/tournaments": [HOSTS, async () => ({ slug: (await newArena()).slug })],
      "DELETE /v1/tournaments/{id}": [HOSTS, given({ id: tournament, status: 409 })],
      "POST /v1/arenas/{slug}/reveal": [
        HOSTS,
        once(async () => {
          await admin.patch(arena.path, { settings: { freezesAt: longAgo() } });
          return {};
        }),
      ],
      "DELETE /v1/arenas/{slug}": [
        HOSTS,
        async () => {
          const { slug } = await newArena();
          return { slug, query: `?confirm=${slug}` };
        },
      ],
    }),
  ];
}

async function statusOf(caller, route, { body, query = "", ...params }) {
  const [method, pattern] = route.split(" ");
  const response = await fetch(
    server.url + pattern.replace(/\{(\w+)\}/g, (_all, name) => params[name]) + query,
    {
      method,
      headers: caller.token ? { authorization: `Bearer ${caller.token}` } : {},
      body: typeof body === "object" ? JSON.stringify(body) : body,
    },
  );
  await response.body?.cancel();
  return response.status;
}

test.each(["public", "private"])(
  "each route lets in just those whom it should, in a %s arena",
  async (visibility) => {
    const fixtures = await setUp(visibility);
    const table = tableOf(fixtures, await startReceiver());
    expect(table.map(({ route }) => route).sort()).toEqual((await routesOf(server)).sort());

    const wrong = [];
    for (const { route, who, make = async () => ({}), isServerWide } of table) {
      if (isServerWide && visibility === "private") continue;
      for (const [kind, caller] of Object.entries(fixtures.people)) {
        const { status: named, ...values } = await make(caller);
        const status = await statusOf(caller, route, { slug: fixtures.arena.slug, ...values });
        const isHidden = visibility === "private" && !MEMBERS.includes(kind);
        // Another's webhook is not found, and neither is the admin among the entrants.
        // What anyone may check once an arena is over needs no sign-in, so a stranger is told to wait.
        const isForLater = /ledger|program$/.test(route);
        const refusals =
          { stranger: [isForLater ? 403 : 401], suspended: [403] }[kind] ?? (isHidden ? [404] : [403, 404]);
        const isAllowed = who.includes(kind) && !isHidden;
        const isRight = isAllowed
          ? status === named || (!named && status < 300)
          : refusals.includes(status) || (isHidden && kind === "stranger" && status === 404);
        if (!isRight) wrong.push(`${route} as ${kind}: ${status}`);
      }
    }
    expect(wrong).toEqual([]);
  },
);

test("sources and logs are for a bot's team and for staff, and student details for staff alone", async () => {
  const { people, arena, bot, match } = await setUp("public");
  await admin.post(
    `${arena.path}/roster?publicNames=true`,
    "Name,Student ID,Email\nZed,s4711,zed@example.org\n",
  );
  for (const kind of ANYONE) {
    const { get, call } = people[kind];
    const mayInspect = [...STAFF, ...TEAM].includes(kind);
    expect([kind, "files" in (await get(`/v1/bots/${bot}/versions/1`))]).toEqual([kind, mayInspect]);
    expect([kind, "log" in (await get(`/v1/matches/${match}/games/1`)).seats[0]]).toEqual([kind, mayInspect]);
    const members = JSON.stringify((await call("GET", `${arena.path}/members`)).body);
    expect([kind, /s4711.*zed@/.test(members)]).toEqual([kind, STAFF.includes(kind)]);
  }
});

test("the log has what staff did, and nothing that an entrant did or that was refused", async () => {
  const { people, arena, bot } = await setUp("public");
  const before = (await admin.get(`${arena.path}/log`)).items.length;
  await people.host.patch(arena.path, { settings: { publicSources: true } });
  await people.assistant.call("PATCH", arena.path, { title: "Refused" });
  await people.assistant.post(`/v1/bots/${bot}/versions`, VERSION);
  await people.owner.patch(`/v1/bots/${bot}`, { description: "Mine" });
  const { items } = await people.host.get(`${arena.path}/log`);
  expect(items.slice(0, -before)).toMatchObject([
    { by: people.assistant.name, action: "Submit a new version of a bot", about: firstStep.name },
    { by: people.host.name, details: { settings: { publicSources: true } } },
  ]);
});

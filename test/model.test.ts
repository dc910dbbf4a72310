// The model of `packages/contest`'s own test, played through the API with real workers and sandboxes.
import { randomUUID } from "node:crypto";
import { completeGame } from "@hilltop/games/own/complete";
import { parse } from "csv-parse/sync";
import { expect, test, vi } from "vitest";
import { longAgo } from "./support/course.ts";
import { answering } from "./support/games.ts";
import { CRASH, FORMATS, gameOf, PEOPLE, playSequence } from "./support/model.ts";
import { startServer } from "./support/server.ts";

const SEQUENCES = 2;

const all = FORMATS.flatMap((format) =>
  [true, false].map((isStrict) =>
    completeGame(gameOf(format, isStrict), { folder: new URL("./", import.meta.url) }),
  ),
);
const server = await startServer({
  games: new Map(all.map((game) => [game.id, game])),
  writesPerMinute: 100_000,
});
const { admin, stranger } = server;
const until = (condition) => vi.waitUntil(condition, { timeout: 90_000, interval: 50 });

async function openOnServer(format, settings, isStrict) {
  const arena = await server.arena(settings, gameOf(format, isStrict).id);
  const { path } = arena;
  const users = { host: admin, stranger };
  const present = new Set(PEOPLE);
  const attempt = async (person, method, route, body?) => {
    const answer = await users[person].call(method, route, body);
    expect(answer.status, answer.body.detail).toBeLessThan(500);
    return answer.status < 300 && (answer.body || true);
  };
  const timeOf = async (word) =>
    word &&
    { now: (await admin.get("/v1/server")).time, past: longAgo(), later: "2999-01-01T00:00:00Z" }[word];
  const setMember = async (person, change) =>
    attempt(
      "host",
      change ? "PUT" : "DELETE",
      `${path}/members/${users[person].id}`,
      change ? { ...change, closesAt: await timeOf(change.closesAt) } : undefined,
    );
  for (const person of PEOPLE) {
    users[person] = await server.signUp();
    await setMember(person, {});
  }
  const isCancelled = ({ waitingFor }) => /cancelled the final run/.test(waitingFor);

  return {
    setMember,
    async submit(sender, { owner, name, isReference, strength }) {
      const bot = {
        ...answering(strength === CRASH ? "view.no.such" : strength, name),
        reference: isReference || undefined,
      };
      return (
        await attempt(sender, "POST", `${path}/bots`, {
          ...bot,
          owner: owner === sender ? undefined : users[owner].id,
        })
      ).id;
    },
    rename: (person, id, name) => attempt(person, "PATCH", `/v1/bots/${id}`, { name }),
    withdraw: (person, id) => attempt(person, "DELETE", `/v1/bots/${id}`),
    ban: (id, reason) =>
      attempt("host", reason ? "PUT" : "DELETE", `/v1/bots/${id}/ban`, reason ? { reason } : undefined),
    async renameTeam(old, name) {
      const { id } = (await admin.get(`${path}/teams`)).items.find((team) => team.name === old);
      return attempt("host", "PATCH", `${path}/teams/${id}`, { name });
    },
    erase: (person) => present.delete(person) && users[person].delete(`/v1/users/${users[person].id}`),
    async set({ finalRun, ...times }) {
      for (const name of Object.keys(times)) times[name] = await timeOf(times[name]);
      return attempt("host", "PATCH", path, { settings: { finalRun, ...times } });
    },
    reveal: () => attempt("host", "POST", `${path}/reveal`),
    rerun: () => attempt("host", "POST", `${path}/tournaments`),
    async cancel() {
      const { rerunId } = await admin.get(path);
      return rerunId && attempt("host", "DELETE", `/v1/tournaments/${rerunId}`);
    },
    async challenge(person, bot, opponent) {
      const { id } = await attempt(person, "POST", `${path}/challenges`, { bot, opponent });
      return id && until(async () => (await admin.get(`/v1/challenges/${id}`)).status !== "running");
    },
    async carryOver(top) {
      const next = await attempt("host", "POST", "/v1/arenas", {
        slug: randomUUID(),
        from: { arena: arena.slug, top },
      });
      return next && (await admin.get(`/v1/arenas/${next.slug}/bots`)).items;
    },
    wait: () => false,
    /** A look takes many requests, so all work must be done before one. */
    work: () =>
      until(async () => {
        const now = await admin.get(path);
        return now.settled && (now.phase !== "final-run" || isCancelled(now));
      }),
    async look(person = "host") {
      const { get } = users[person];
      const [shown, { items, references }] = [await get(path), await get(`${path}/leaderboards/player`)];
      const pages = {};
      for (const { id, name, author, rankedVersion, status } of (await get(`${path}/bots`)).items) {
        const matches = (await get(`${path}/matches?bot=${id}&limit=1000`)).items.filter(
          ({ counts }) => counts,
        );
        const counted = matches.map(({ games, bots }) => ({ games, seats: bots }));
        pages[id] = {
          name,
          author,
          rankedVersion,
          counted,
          hasLeft: ["withdrawn", "banned"].includes(status),
        };
        const { opponents = [] } = rankedVersion
          ? await get(`/v1/bots/${id}/versions/${rankedVersion}/report`)
          : {};
        for (const { matchId } of opponents)
          expect(
            matches.map((match) => match.id),
            "a report has the matches that count",
          ).toContain(matchId);
      }
      const seen = {
        ...{
          board: [...items, ...references.filter(({ games }) => games > 0)],
          final: shown.final,
          isFrozen: shown.frozen,
          roundsSeen: shown.traits.hasBracket ? (await get(`${path}/bracket`)).rounds.length : 0,
          seed: shown.settings.seed,
          pages,
        },
        matchIds: (await get(`${path}/matches?limit=1000`)).items.map(({ id }) => id),
      };
      if (person !== "host") return seen;

      const [members, sheet] = [
        (await get(`${path}/members`)).items,
        parse(await get(`${path}/export`), { columns: true, bom: true }),
      ];
      const [places, rights, grades] = [{}, {}, {}];
      for (const each of present) {
        const { rank, score } = sheet.find(({ name }) => name === users[each].name);
        grades[each] = rank ? { rank: Number(rank), score: Number(score) } : null;
        places[each] = members.find(({ userId }) => userId === users[each].id);
        rights[each] = (await users[each].get("/v1/users/me/bots")).items
          .flatMap((bot) => (bot.arena === arena.slug ? bot.id : []))
          .sort();
        for (const id of Object.keys(pages))
          expect("files" in (await users[each].get(`/v1/bots/${id}/versions/1`))).toBe(
            rights[each].includes(id),
          );
      }
      const { gamesPerMatch } = (await get(`/v1/tournaments/${shown.liveTournamentId}`)).settings;
      return {
        ...seen,
        places,
        rights,
        grades,
        gamesPerMatch,
        finalRun: shown.settings.finalRun,
        isIdle: true,
      };
    },
  };
}

const cases = Array.from({ length: SEQUENCES }, (_, seed) =>
  FORMATS.map((format) => ({ format, seed })),
).flat();

test.concurrent.each(cases)("$format, seed $seed", { timeout: 300_000 }, async ({ format, seed }) => {
  const done = await playSequence({ format, seed, steps: 16 }, (...given) => openOnServer(format, ...given));
  expect(done.size).toBeGreaterThan(3);
});

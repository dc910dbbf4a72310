// A model of what hosts, entrants and the clock can do to a contest, and of what must hold whatever they do. It drives a contest
// in memory and a whole server alike. Of the rules it knows only who has which bot, and what may replace a final board.
import { makeRandom } from "@hilltop/games/random";
import { expect } from "vitest";

const BRACKETS = ["knockout", "double-knockout", "swiss"];
export const FORMATS = ["round-robin", "ladder", "melee", "panel", "solo", ...BRACKETS];
export const PEOPLE = ["ada", "bob", "cy", "di"];
/** A bot of this strength throws at every turn. */
export const CRASH = -1;

const TEAMS = [null, "Owls", "owls", "Larks"];
const NAMES = ["Alpha", "ALPHA", "Beta"];

const figuresOf = ({ board }) =>
  board.map(({ name: _name, author: _author, ...row }) => row).sort((a, b) => a.botId.localeCompare(b.botId));
const sum = (values) => values.reduce((total, value) => total + value, 0);

/**
 * Plays one seeded sequence. `open` gives a contest with the members `PEOPLE`. Each of its actions resolves to a false value if it
 * was refused, `work` does some of the work that is owed or all of it, and `look` gives what staff or strangers are shown.
 */
export async function playSequence({ format, seed, steps }, open) {
  const random = makeRandom(`${format} ${seed}`);
  const pick = (items) => items[Math.floor(random.next() * items.length)];
  const isBracket = BRACKETS.includes(format);
  const finalRun = isBracket ? null : pick([null, { gamesPerMatch: 3 }]);
  const revealsRounds = isBracket && pick([true, false]);
  const contest = await open(
    { gamesPerMatch: 2, gamesPerBot: 4, maxBotsPerUser: 2, finalRun, revealsRounds, seed: `${seed}` },
    pick([true, false]),
  );
  const teams = new Map(PEOPLE.map((person) => [person, null]));
  const bots = new Map();
  const [log, done] = [[], new Map()];
  let [frozen, seen] = [undefined, undefined];

  const teamOf = (bot) => bot.madeIn ?? teams.get(bot.maker) ?? null;
  const has = (person, bot) =>
    !bot.isReference && (teamOf(bot) ? teamOf(bot) === teams.get(person) : bot.maker === person);
  const anyone = () => pick([...teams.keys()]);
  const anyBot = () => pick([...bots.keys()]);
  const strength = () => pick([1, 2, 3, 5, 8, CRASH]);

  const enter = async (sender, owner, name, isReference = false) => {
    const before = [...bots].filter(
      ([, bot]) => has(owner, bot) && !bot.hasLeft && bot.name === name.toLowerCase(),
    );
    const id = await contest.submit(sender, {
      owner,
      name,
      isReference,
      strength: isReference ? pick([2, 4]) : strength(),
    });
    if (id && !isReference && before.length > 0)
      expect(
        before.map(([known]) => known),
        "a name means one bot",
      ).toContain(id);
    if (id && !bots.has(id))
      bots.set(id, { maker: owner, madeIn: teams.get(owner) ?? null, name: name.toLowerCase(), isReference });
    return id;
  };
  const move = async (person, team) => {
    await contest.setMember(person, { team });
    teams.set(person, team?.toLowerCase() ?? null);
    return true;
  };
  /** Makes a change and takes it back. If all work was done before, whatever it causes is done in between. */
  const undone = async (change, reverse) => {
    const before = await contest.look();
    if (!(await change())) return false;
    if (before.isIdle) await contest.work();
    await reverse(before);
    if (before.isIdle) await contest.work();
    expect(await contest.look(), "an undone change leaves no trace").toEqual(before);
    return true;
  };

  /** Each has its weight. Those marked `unseals` may replace a final board. */
  const actions = {
    submit: [8, (person = anyone()) => enter(person, person, pick(NAMES))],
    resubmit: [
      2,
      async (person = anyone()) => {
        for (let count = 0; count < 3; count++) {
          if (!(await enter(person, person, "Alpha"))) return false;
          await contest.work(pick([2, 4]));
        }
        return true;
      },
    ],
    reference: [1, () => enter("host", "host", pick(["Easy", "Hard"]), true), "unseals"],
    lateEntry: [1, () => enter("host", anyone(), pick(NAMES)), "unseals"],
    rename: [
      1,
      async (id = anyBot(), name = pick([...NAMES, "Gamma"])) =>
        id &&
        (await contest.rename(pick(["host", anyone()]), id, name)) &&
        Object.assign(bots.get(id), { name: name.toLowerCase() }),
    ],
    withdraw: [
      1,
      async (id = anyBot()) =>
        id && (await contest.withdraw(anyone(), id)) && Object.assign(bots.get(id), { hasLeft: true }),
    ],
    hostWithdraws: [
      0.5,
      async (id = anyBot()) =>
        id && (await contest.withdraw("host", id)) && Object.assign(bots.get(id), { hasLeft: true }),
      "unseals",
    ],
    ban: [1, (id = anyBot()) => id && contest.ban(id, pick(["Copied", null])), "unseals"],
    move: [2, () => move(anyone(), pick(TEAMS))],
    moveAndBack: [
      2,
      (person = anyone()) =>
        undone(
          () => contest.setMember(person, { team: pick(TEAMS) }),
          (before) => contest.setMember(person, { team: before.places[person].team }),
        ),
    ],
    removeAndAdd: [
      1,
      (person = anyone()) =>
        undone(
          () => contest.setMember(person, null),
          () => contest.setMember(person, {}),
        ),
    ],
    promoteAndBack: [
      0.5,
      (person = anyone()) =>
        undone(
          () => contest.setMember(person, { access: "assistant" }),
          () => contest.setMember(person, { access: "entrant" }),
        ),
    ],
    renameTeamAndBack: [
      0.5,
      (team = seen.places[anyone()].team) =>
        team &&
        undone(
          () => contest.renameTeam(team, "Other"),
          () => contest.renameTeam("Other", team),
        ),
    ],
    extend: [0.5, () => contest.setMember(anyone(), { closesAt: "later" }), "unseals"],
    endExtension: [1, () => contest.setMember(anyone(), { closesAt: null })],
    erase: [
      0.7,
      async (person = anyone()) => {
        if (teams.size < 3) return false;
        await contest.erase(person);
        const own = [...bots.values()]
          .filter(({ maker }) => maker === person)
          .map((bot) => [bot, teamOf(bot)]);
        teams.delete(person);
        for (const [bot, team] of own) {
          const hasPartner = team && [...teams.values()].includes(team);
          const heir = hasPartner && [...teams].find(([, each]) => each === team)[0];
          Object.assign(bot, heir ? { maker: heir, madeIn: team } : { madeIn: null, hasLeft: true });
        }
        return true;
      },
    ],
    close: [2.5, () => contest.set({ closesAt: "past" })],
    reopen: [0.5, () => contest.set({ closesAt: null }), "unseals"],
    setFinalRun: [0.3, () => contest.set({ finalRun: pick([null, { gamesPerMatch: 3 }]) })],
    freeze: [
      0.7,
      async () => {
        if (frozen) return false;
        frozen = await contest.look("stranger");
        return contest.set({ freezesAt: "now" });
      },
    ],
    reveal: [
      revealsRounds ? 3 : 0.5,
      () => {
        frozen = undefined;
        return contest.reveal();
      },
    ],
    rerun: [1, () => contest.rerun(), "unseals"],
    cancel: [1, () => contest.cancel()],
    idle: [format === "ladder" ? 1 : 0, () => contest.idle?.()],
    challenge: [
      1,
      async (person = anyone(), ids = [anyBot(), anyBot()]) => {
        const areRanked = ids[0] !== ids[1] && ids.every((id) => seen.pages[id].rankedVersion);
        const isAllowed = areRanked && has(person, bots.get(ids[0])) && !seen.isFrozen && format !== "solo";
        expect(!!(await contest.challenge(person, ...ids)), "who may challenge whom").toBe(isAllowed);
        return true;
      },
    ],
    carryOver: [
      0.5,
      async () => {
        const best = seen.board.filter(
          ({ rank, botId }) => rank <= 2 && !seen.pages[botId].hasLeft && !bots.get(botId).hasLeft,
        );
        const keysOf = (rows) =>
          rows.map(({ name, author, version }) => `${name} ${author} ${version}`).sort();
        const carried = await contest.carryOver(2);
        expect(keysOf(carried || []), "a next stage has the best bots, unless they are hidden").toEqual(
          seen.isFrozen ? [] : keysOf(best),
        );
        return carried;
      },
    ],
    wait: [2, () => contest.wait(pick([1000, 20_000]))],
  };
  const deck = Object.entries(actions).flatMap(([name, [weight]]) =>
    Array(Math.round(10 * weight)).fill(name),
  );

  if (format === "panel") await enter("host", "host", "Easy", true);
  for (const person of PEOPLE.slice(0, 2)) await enter(person, person, "Alpha");
  await contest.work();
  seen = await contest.look();
  for (let step = 0; step < steps; step++) {
    const [name, before] = [pick(deck), seen];
    try {
      const isDone = await actions[name][1]();
      log.push(isDone ? name : `(${name})`);
      if (isDone) done.set(name, (done.get(name) ?? 0) + 1);
      await contest.work(pick([1, 3, 10, Infinity]));
      seen = await contest.look();
      if (before.final && !(isDone && actions[name][2])) {
        expect([seen.final, figuresOf(seen)], "a final board stays").toEqual([true, figuresOf(before)]);
        done.set("sealed", (done.get("sealed") ?? 0) + 1);
      }
      // A final run that is under way keeps the settings that it began with.
      const mayBeOlder = /close.* setFinalRun/.test(log.join(" "));
      if (seen.final && !before.final && seen.gamesPerMatch !== before.gamesPerMatch && !mayBeOlder)
        expect(seen.gamesPerMatch, "a final is played by the final run's settings").toBe(
          seen.finalRun?.gamesPerMatch ?? 2,
        );
      if (name === "cancel" && before.isInFinalRun)
        expect([seen.final, seen.isRerunning], "a cancelled final run stays so").toEqual([false, false]);
      checkAgreement(seen, !seen.isIdle && log.includes("ban"));
      checkGrades(seen, [...teams.keys()], (person) =>
        [...bots].flatMap(([id, bot]) => (has(person, bot) ? id : [])),
      );
      if (revealsRounds)
        expect(
          (await contest.look("stranger")).roundsSeen,
          "no round is seen before its reveal",
        ).toBeLessThanOrEqual(done.get("reveal") ?? 0);
      if (frozen) checkFreeze(await contest.look("stranger"), await contest.look(anyone()), frozen);
    } catch (error) {
      error.message = `${format}, seed ${seed}, at ${name}, after ${log.join(" ")}: ${error.message}`;
      throw error;
    }
  }
  return done;
}

/** The board, the matches that count and each bot's page say the same. A bot whose ban is lifted returns with the next revision. */
function checkAgreement({ board, pages, lastRound, brokenRounds }, mayAwaitReturn) {
  for (const [botId, { rankedVersion, hasLeft, name, author, counted }] of Object.entries(pages)) {
    const row = board.find((each) => each.botId === botId);
    const scores = counted.flatMap(({ seats, games }) =>
      seats.filter((seat) => seat.botId === botId).flatMap((seat) => Array(games).fill(seat)),
    );
    expect(sum(counted.map(({ games }) => games)), "the games that count are the board's").toBe(
      row?.games ?? 0,
    );
    if (!hasLeft && (row || !mayAwaitReturn))
      expect(rankedVersion, "a page has the board's version").toBe(row?.version ?? null);
    if (!row?.games) continue;
    expect(new Set(scores.map(({ version }) => version))).toEqual(new Set([row.version]));
    expect(sum(scores.map(({ score }) => score)) / scores.length, "their mean is the board's").toBeCloseTo(
      row.mean,
      4,
    );
    expect([name, author]).toEqual([row.name, row.author]);
  }
  for (const { botId, version } of lastRound ?? [])
    expect(board.find((row) => row.botId === botId)?.version, "the latest complete round counts").toBe(
      version,
    );
  expect(brokenRounds ?? 0, "only a ban breaks a round off").toBe(0);
}

function checkGrades({ board, grades, rights }, people, botsOf) {
  for (const person of people) {
    expect(rights[person], `the bots of ${person}`).toEqual(botsOf(person).sort());
    const best = board.find(({ botId, rank }) => rank && botsOf(person).includes(botId));
    expect(grades[person], `the grade of ${person}`).toEqual(
      best ? { rank: best.rank, score: best.score } : null,
    );
  }
}

function checkFreeze(stranger, entrant, frozen) {
  for (const now of [stranger, entrant]) {
    expect([now.final, now.seed, figuresOf(now)], "a freeze hides newer results").toEqual([
      false,
      undefined,
      figuresOf(frozen),
    ]);
    expect(frozen.matchIds).toEqual(expect.arrayContaining(now.matchIds));
    for (const [botId, { rankedVersion, hasLeft }] of Object.entries(now.pages))
      if (!hasLeft)
        expect(rankedVersion, "a page has the frozen version").toBe(
          now.board.find((row) => row.botId === botId)?.version ?? null,
        );
  }
}

/** A game for each format, in which a bot scores its strength and a little luck. */
export const gameOf = (format, isStrict) => ({
  ...{ id: `${format}${isStrict ? "-strict" : ""}`, format, roles: [{ id: "player", better: "higher" }] },
  ...(format === "ladder" && { seats: () => Array(3).fill("player") }),
  fatalFaults: isStrict ? ["error"] : [],
  referee: async ({ seats, random }) => ({
    scores: await Promise.all(seats.map(async (seat) => random.next() + (await seat.ask(null, Number)))),
  }),
});

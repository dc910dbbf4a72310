// A contest that lives in memory, with a clock that the test moves. It stands where the store and the workers do, and has no rule.
import * as rules from "@hilltop/contest";
import { ERASED, nameKeyOf, Refusal } from "@hilltop/contract";
import { counterOf, MemoryLedger } from "@hilltop/formats";
import { makeRandom, rolesOf } from "@hilltop/games";
import { completeGame } from "@hilltop/games/own/complete";
import { CRASH, gameOf, PEOPLE } from "./model.ts";

const NO_BOARD = { items: [], references: [] };
const FRESH = {
  pricesVersion: 1,
  previousSeed: null,
  lastVersionId: 0,
  isFinalRun: false,
  wasFinal: false,
  sealedAtVersion: null,
  bracket: null,
};

export async function openInMemory(format, settings, isStrict) {
  const game = completeGame(gameOf(format, isStrict), { folder: new URL("./", import.meta.url) });
  const luck = makeRandom(settings.seed);
  let [now, serial, isRevisionOwed, changedAt, brokenRounds, lastRound] = [1e12, 0, false, 0, 0, []];
  const arena = {
    ...rules.newArena(game, "", { settings }),
    ...{
      extendedTo: null,
      isRevealed: false,
      heldAt: null,
      idleAt: null,
      revision: 0,
      settled: true,
      final: false,
    },
    ...{ announcedRevision: 0, isClosingAnnounced: false, isFinalAnnounced: false },
  };
  const rows = {
    tournaments: [{ id: "first", phase: "live", play: arena.play, rulesVersion: 1, ...FRESH }],
    teams: [],
    members: [],
    bots: [],
  };
  const [versions, revisions, books] = [
    [],
    [{ tournamentId: "first", at: 0, board: NO_BOARD, counted: [] }],
    new Map(),
  ];

  const bookOf = (id) =>
    books.get(id) ?? books.set(id, { matches: [], rounds: [], booked: new Set() }).get(id);
  const owed = () =>
    [...books.values()].flatMap(({ matches }) =>
      matches.filter(({ results, isDropped }) => !results && !isDropped),
    );
  const botOf = ({ botId }) => rows.bots.find(({ id }) => id === botId);
  const labelOf = ({ name, teamId, ownerId, isErased }) => ({
    name,
    author: rows.teams.find(({ id }) => id === teamId)?.name ?? (isErased ? ERASED.user : ownerId),
  });
  const unbook = (ids, breaksRounds = false) => {
    for (const version of versions) if (ids.includes(version.id)) version.isOwed = false;
    for (const book of books.values()) {
      for (const id of ids) book.booked.delete(id);
      book.matches = book.matches.filter(
        ({ results, round, versionIds }) =>
          results || (round > 0 && !breaksRounds) || !versionIds.some((id) => ids.includes(id)),
      );
    }
  };
  const finishErasures = () => {
    for (const version of versions)
      if (botOf(version).isErased && !owed().some(({ versionIds }) => versionIds.includes(version.id)))
        version.canPlay = false;
  };

  /** It gives only the rows that the scope asks for, so that a rule which needs more fails. */
  function load({ isWhole, userId, botsOf, botId, siblingsOf, name } = {}) {
    const teamOf = (user) => rows.members.find((member) => member.userId === user)?.teamId ?? undefined;
    const isWanted = (bot) =>
      bot.id === botId ||
      (name && nameKeyOf(name) === nameKeyOf(bot.name)) ||
      (siblingsOf &&
        ["ownerId", "teamId"].some((key) => bot[key] && bot[key] === botOf({ botId: siblingsOf })[key])) ||
      bot.ownerId === botsOf ||
      bot.teamId === teamOf(botsOf);
    const frozenAt = Math.min(arena.heldAt ?? Infinity, (!arena.isRevealed && arena.freezesAt) || Infinity);
    const revisionAtFreeze = revisions.findLastIndex(({ at }) => at <= frozenAt);
    return {
      arena: { ...arena, now: new Date(++now), revisionAtFreeze },
      newestVersionId: versions.length,
      origins: [],
      tournaments: rows.tournaments.map((each) => ({
        ...each,
        matchesBooked: bookOf(each.id).matches.length,
      })),
      teams: rows.teams.filter(({ id }) => isWhole || id === teamOf(userId)),
      members: rows.members.filter((member) => isWhole || member.userId === userId),
      bots: rows.bots
        .filter((bot) => isWhole || isWanted(bot))
        .map((bot) => ({
          ...bot,
          isEntered: versions.some(({ botId, status }) => botId === bot.id && status !== "rejected"),
        })),
    };
  }

  async function apply(event) {
    const before = load(rules.scopeOf(event));
    const after = rules.decide(before, event, { game, drawId: () => `id ${++serial}` });
    Object.assign(arena, after.arena);
    for (const table of Object.keys(rows)) {
      const keyOf = (row) => row.id ?? row.userId;
      const merged = new Map(rows[table].map((row) => [keyOf(row), row]));
      for (const row of before[table])
        if (!after[table].some((kept) => keyOf(kept) === keyOf(row))) merged.delete(keyOf(row));
      for (const row of after[table]) merged.set(keyOf(row), row);
      rows[table] = [...merged.values()];
    }
    for (const task of after.tasks) {
      if (task.kind === "revise") isRevisionOwed = true;
      if (task.kind === "relabel") relabel(task.botIds, task.revisions);
      if (task.kind === "unbook") {
        const ids = versions.flatMap(({ id, botId }) => (botId === task.botId ? id : []));
        const rounds = owed().filter(({ round }) => round > 0).length;
        unbook(ids, task.breaksRounds);
        if (event.kind !== "ban" && owed().filter(({ round }) => round > 0).length < rounds) brokenRounds++;
      }
      if (task.kind === "drop-work") {
        for (const match of bookOf(task.tournamentId).matches) match.isDropped = !match.results;
        bookOf(task.tournamentId).booked.clear();
      }
    }
    return after;
  }

  function relabel(botIds, numbers) {
    for (const { items, references } of numbers.map((number) => revisions[number].board))
      for (const row of [...items, ...references])
        if (botIds.includes(row.botId)) Object.assign(row, labelOf(botOf(row)));
  }

  const roundsOf = ({ rounds, matches }) =>
    rounds.map(({ versionIds, size }, index) => {
      const own = matches.filter(({ round }) => round === index + 1);
      const state =
        own.length < size ? "broken" : own.every(({ results }) => results) ? "complete" : "playing";
      return { number: index + 1, versionIds, state };
    });

  const records = {
    competitors: async () =>
      versions
        .filter(
          (each) =>
            ["playing", "ranked", "disqualified"].includes(each.status) &&
            !botOf(each).withdrawnAt &&
            !botOf(each).banReason,
        )
        .map((version) => ({ ...botOf(version), ...labelOf(botOf(version)), ...version })),
    async history({ id }, competitors) {
      const [book, ledger] = [bookOf(id), new MemoryLedger(competitors, {})];
      ledger.matches.push(...book.matches);
      const history = await ledger.read();
      return {
        ...history,
        faults: history.faults.map((fault) => ({
          ...fault,
          match: undefined,
          problem: { kind: "error", message: "Crashed" },
        })),
        booked: new Set(book.booked),
        building: versions.flatMap(({ id, isOwed }) => (isOwed ? id : [])),
        quietMs: async () => now - changedAt,
        rounds: async () => roundsOf(book),
        counted: records.counted,
        departed: async () =>
          versions
            .filter(
              (each) =>
                !botOf(each).banReason &&
                (each.status === "replaced" || (botOf(each).withdrawnAt && each.status !== "disqualified")),
            )
            .map((each) => ({ id: each.id, ownerId: botOf(each).ownerId })),
      };
    },
    async book(
      { id, play },
      _competitors,
      { fixtures, round: field, draw, booked = [], isNumbered, isIdle },
    ) {
      const book = bookOf(id);
      if (draw) book.rounds.push({ versionIds: draw, size: 0 });
      if (field) book.matches = book.matches.filter(({ round, results }) => results || round === 0);
      const round = field ? book.rounds.push({ versionIds: field, size: fixtures.length }) : 0;
      for (const { versionIds, ...fixture } of fixtures) {
        if (!isNumbered && book.matches.some((match) => `${match.versionIds}` === `${versionIds}`)) continue;
        book.matches.push({ serial: ++serial, versionIds, ...fixture, round, isIdle, play, results: null });
      }
      for (const each of booked) book.booked.add(each);
    },
    unbook: async (ids, breaksRounds) => unbook(ids, breaksRounds),
    async saveVerdicts(verdicts) {
      for (const verdict of verdicts) {
        const version = versions[verdict.id - 1];
        Object.assign(
          version,
          { judgedAt: verdict.status === version.status ? version.judgedAt : now },
          verdict,
        );
      }
    },
    firstFaults: async () => new Map(),
    board: async (_role, revision = arena.revision) => revisions[revision].board,
    counted: async () => revisions[arena.revision].counted,
    bracket: async () => revisions[arena.revision].bracket ?? null,
    publish: async ({ boards: [board], ...revision }) => void revisions.push({ ...revision, board, at: now }),
    hasWork: async () => owed().some(({ isIdle }) => !isIdle) || versions.some(({ isOwed }) => isOwed),
    forgetIdle: async () => {},
    async dropIdle(id) {
      bookOf(id).matches = bookOf(id).matches.filter(({ isIdle, results }) => results || !isIdle);
    },
  };

  function play(match) {
    const table = match.versionIds.map((id) => versions[id - 1]);
    if (!table.every(({ canPlay }) => canPlay))
      throw new Error("A match needs a program that has been erased.");
    const sound = table.filter(({ strength }) => strength !== CRASH).length;
    const isUnscored = sound < table.length && (match.entrants === undefined || sound < 2);
    const games = Array.from({ length: match.play.gamesPerMatch }, () =>
      table.map(({ strength }) => (isUnscored || strength === CRASH ? 0 : strength + luck.next())),
    );
    match.finishedAt = ++now;
    match.results = table.map(({ strength }, seat) =>
      games.map((scores) => ({
        ...{
          score: scores[seat],
          rank: 1 + scores.filter((other) => other > scores[seat]).length,
          tiebreak: null,
        },
        ...{
          fault: strength === CRASH ? { fatal: isStrict } : null,
          isForfeit: strength === CRASH,
          isUnscored,
        },
      })),
    );
  }

  /** The versions that the board must have just after a revision. */
  function seatedInLastRound() {
    const round =
      format === "melee" && roundsOf(bookOf("first")).findLast(({ state }) => state === "complete");
    const seated = round ? round.versionIds.map((id) => versions[id - 1]) : [];
    const isPlain = seated.every(
      (each) => each.strength !== CRASH && !botOf(each).withdrawnAt && !botOf(each).banReason,
    );
    // A rerun may have replaced a version that this round was booked with.
    return isPlain && rows.tournaments.length === 1
      ? seated.map(({ botId, version }) => ({ botId, version }))
      : [];
  }

  /** Does one of the tasks that are owed, in no fixed order. False if there is none. */
  async function doTask() {
    await apply({ kind: "tick" });
    const tasks = [
      ...versions.filter(({ isOwed }) => isOwed),
      ...owed(),
      ...(isRevisionOwed ? ["revise", "revise"] : []),
    ];
    const task = tasks[Math.floor(luck.next() * tasks.length)];
    if (!task) return false;
    isRevisionOwed = task !== "revise";
    if (task.versionIds) play(task);
    else if (task !== "revise") Object.assign(task, { status: "playing", isOwed: false, judgedAt: now });
    else {
      finishErasures();
      const { againInMs } = (await rules.revise({ game, records, apply }, load())) ?? {};
      finishErasures();
      isRevisionOwed = againInMs !== undefined;
      now += againInMs ?? 0;
      lastRound = seatedInLastRound();
    }
    return true;
  }

  const ifRefused = (error) => (error instanceof Refusal ? null : Promise.reject(error));
  const attempt = (event) => apply(event).catch(ifRefused);
  const senderOf = (userId) => ({ userId, isStaff: userId === "host" });
  const mayChange = (person, botId) =>
    person === "host" || rules.owns(rules.holderOf(load({ isWhole: true }), person), botOf({ botId }));
  const timeOf = (word) => word && new Date(now + { now: 0, past: -luck.next() * 30_000, later: 1e6 }[word]);
  const setMember = (userId, change) =>
    attempt({
      kind: "members",
      changes: [
        {
          userId,
          name: userId,
          ...(change ? { ...change, closesAt: timeOf(change.closesAt) } : { access: null }),
        },
      ],
    });
  for (const person of PEOPLE) await setMember(person, {});

  return {
    setMember,
    async submit(sender, { owner, name, isReference, strength }) {
      const submission = {
        by: senderOf(sender),
        entry: { ownerId: owner, name, role: "player", isReference },
      };
      const after = await attempt({ kind: "submit", ...submission });
      if (!after) return null;
      const botId = rules.targetOf(after, submission).id;
      const version = 1 + versions.filter((each) => each.botId === botId).length;
      const fresh = {
        status: "building",
        isOwed: true,
        canPlay: true,
        problem: null,
        faults: 0,
        provisional: null,
        judgedAt: 0,
      };
      versions.push({ id: versions.length + 1, botId, version, strength, language: "javascript", ...fresh });
      changedAt = now;
      return botId;
    },
    rename: (person, botId, name) =>
      mayChange(person, botId) && attempt({ kind: "edit", botId, by: senderOf(person), name }),
    withdraw: (person, botId) =>
      mayChange(person, botId) && attempt({ kind: "withdraw", botId, by: senderOf(person) }),
    async ban(botId, reason) {
      const after = await attempt({ kind: "ban", botId, reason });
      for (const each of versions)
        if (each.botId === botId && !reason)
          each.isOwed = each.status === "building" && !botOf(each).withdrawnAt;
      return after;
    },
    renameTeam: (old, name) =>
      attempt({ kind: "team", id: rows.teams.find((team) => team.name === old).id, name }),
    async erase(userId) {
      const made = rows.bots.flatMap(({ id, ownerId }) => (ownerId === userId ? id : []));
      await apply({ kind: "erase", userId, adminId: "host" });
      relabel(made, [...revisions.keys()]);
      for (const each of versions)
        if (botOf(each).isErased && each.status === "building")
          Object.assign(each, { status: "rejected", isOwed: false });
      finishErasures();
    },
    set(given) {
      const entries = Object.entries(given).map(([name, value]) => [
        name,
        name.endsWith("At") ? (timeOf(value)?.toISOString() ?? null) : value,
      ]);
      return attempt({ kind: "settings", patch: { settings: Object.fromEntries(entries) } });
    },
    reveal: () => attempt({ kind: "reveal" }),
    rerun: () => attempt({ kind: "rerun" }),
    cancel: () => rules.rerunOf(load()) && attempt({ kind: "cancel", id: rules.rerunOf(load()).id }),
    idle() {
      now += 5000;
      return attempt({ kind: "settings", patch: { settings: { idleGamesPerHour: 3600 } } });
    },
    challenge(person, ...ids) {
      const state = load({ isWhole: true });
      const [bot, opponent] = ids.map((botId) => ({
        ...botOf({ botId }),
        rankedVersion:
          versions.findLast((each) => each.botId === botId && each.status === "ranked")?.version ?? null,
      }));
      const dare = {
        by: rules.holderOf(state, person),
        bot,
        opponent,
        seats: rolesOf(game, {}),
        sent: { running: 0, recent: 0 },
      };
      return Promise.try(() => rules.requireChallenge(state.arena, dare) ?? true).catch(ifRefused);
    },
    carryOver(top) {
      const sources = [
        { state: load({ isWhole: true }), ranked: revisions[arena.revision].board.items, top, makers: [] },
      ];
      const fresh = {
        ...load(),
        arena: { ...load().arena, ...rules.newArena(game, "", { settings: rules.settingsAfter(sources) }) },
      };
      const carry = () => {
        const { bots, teams, tasks } = rules.decide(
          fresh,
          { kind: "carryOver", sources },
          { game, drawId: () => `id ${++serial}` },
        );
        return bots.map(({ id, name, teamId, ownerId }) => ({
          ...{ name, author: teams.find((team) => team.id === teamId)?.name ?? ownerId },
          version: tasks.find(({ botId }) => botId === id).from.version,
        }));
      };
      return Promise.try(carry).catch(ifRefused);
    },
    wait: (ms) => (now += ms),
    async work(tasks = Infinity) {
      for (let done = 0; done < tasks && (await doTask()); done++)
        if (done === 5000) throw new Error("The work doesn't end.");
      await apply({ kind: "tick" });
    },
    async look(person = "host") {
      const state = load({ isWhole: true });
      const isStaff = person === "host";
      const [shown, until] = [
        rules.arenaAsSeen(state.arena, isStaff),
        rules.hiddenAfter(state.arena, isStaff),
      ];
      const { board, counted, tournamentId } = revisions[shown.revision];
      const [onBoard, counts] = [
        [...board.items, ...board.references.filter(({ games }) => games > 0)],
        counterOf(counted),
      ];
      const revealed = state.tournaments.find(({ id }) => id === tournamentId).bracket?.revealed;
      const matches = bookOf(tournamentId).matches.filter(
        ({ finishedAt, stage }) => finishedAt <= (until ?? Infinity) || (finishedAt && stage <= revealed),
      );
      const all = versions.map((version) => ({
        ...{
          ...botOf(version),
          ...version,
          id: version.botId,
          versionId: version.id,
          isJudgedSinceFreeze: version.judgedAt > until,
        },
        rankedVersion:
          versions.findLast(({ botId, status }) => botId === version.botId && status === "ranked")?.version ??
          null,
      }));
      const pageOf = (bot) => {
        const own = all.filter(({ id }) => id === bot.id);
        const frozen = until && {
          isOwn: rules.owns(rules.holderOf(state, person), bot),
          row: onBoard.find(({ botId }) => botId === bot.id),
        };
        const seatsOf = ({ versionIds, results }) =>
          versionIds.map((id, seat) => ({
            ...versions[id - 1],
            score: results[seat].reduce((sum, { score }) => sum + score, 0) / results[seat].length,
          }));
        return {
          ...{
            ...labelOf(bot),
            hasLeft: !!(bot.withdrawnAt || bot.banReason),
            rankedVersion: rules.versionAsSeen(own.at(-1), frozen).rankedVersion,
          },
          counted: matches
            .filter((match) => own.some(({ versionId }) => counts(versionId, match)))
            .map((match) => ({ games: match.results[0].length, seats: seatsOf(match) })),
        };
      };
      const grade = rules.graderOf(
        board.items,
        all.filter(({ isReference }) => !isReference),
      );
      const byPerson = (read) =>
        Object.fromEntries(PEOPLE.map((each) => [each, read(rules.holderOf(state, each))]));
      return structuredClone({
        ...{
          board: onBoard,
          final: shown.final,
          finalRun: arena.finalRun,
          gamesPerMatch: rules.liveOf(state).play.gamesPerMatch,
        },
        isFrozen: rules.isFrozen(state.arena),
        roundsSeen: Math.max(0, ...matches.map(({ stage = 0 }) => stage)),
        isIdle:
          arena.settled &&
          !isRevisionOwed &&
          owed().length === 0 &&
          (arena.final || !rules.isClosedToAll(state.arena)),
        isInFinalRun: rules.phaseOf(state) === "final-run" && !!rules.rerunOf(state)?.isFinalRun,
        isRerunning: !!rules.rerunOf(state),
        seed: isStaff || rules.isSeedPublic(state, arena) ? arena.play.seed : undefined,
        matchIds: matches.map((match) => match.serial),
        pages: Object.fromEntries(state.bots.map((bot) => [bot.id, pageOf(bot)])),
        places: byPerson(({ userId }) => rules.placeOf(state, userId)),
        rights: byPerson((holder) =>
          state.bots.flatMap((bot) => (rules.owns(holder, bot) ? bot.id : [])).sort(),
        ),
        grades: byPerson((holder) => {
          const { row } = grade(holder);
          return row ? { rank: row.rank, score: row.score } : null;
        }),
        lastRound,
        brokenRounds,
      });
    },
  };
}

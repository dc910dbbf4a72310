import { randomUUID } from "node:crypto";
import { requireChallenge, seatingsOf } from "@hilltop/contest";
import { Challenge, type ChallengeScore, NewChallenge, Refusal, Rivalry } from "@hilltop/contract";
import { rolesOf, unrankedEntrants } from "@hilltop/games";
import { needsToPlay } from "@hilltop/sandbox";
import * as store from "@hilltop/store";
import { hiddenAfter, senderOf } from "../access.ts";
import { gameOf, type Routes } from "../context.ts";
import { IdempotencyHeaders, idempotencyKeyOf } from "../idempotency.ts";
import { asUser, routesOf } from "./route.ts";

export const challengeRoutes: Routes = (app, context) => {
  const route = routesOf(app, "Matches");
  const { db } = context;

  route("POST /v1/arenas/:slug/challenges", "sendChallenge", "Set one of your ranked bots against another", {
    ...asUser,
    description: "The games are unranked, and on fresh seeds.",
    headers: IdempotencyHeaders,
    body: NewChallenge,
    answer: Challenge,
    status: 202,
    async handle(request, reply) {
      const { body, viewer } = request;
      const [{ arena }, sender, game] = [viewer, senderOf(viewer), gameOf(context, viewer.arena)];
      const send = async (tx: store.Tx): Promise<Challenge> => {
        const [bot, opponent] = [
          await findRival(tx, arena, "bot", body.bot),
          await findRival(tx, arena, "opponent", body.opponent),
        ];
        const { play } = await store.findLiveTournament(tx, arena.id);
        const seats = rolesOf(game, play.options, unrankedEntrants(game));
        const by = { ...sender, teamId: viewer.place?.teamId ?? null };
        requireChallenge(arena, {
          by,
          bot,
          opponent,
          seats,
          sent: await store.countChallenges(tx, by.userId),
        });

        const versions = await Array.fromAsync([bot, opponent], ({ id, rankedVersion }) =>
          store.findVersion(tx, id, rankedVersion as number),
        );
        const [sides = []] = seatingsOf(seats, [bot.role, opponent.role]);
        const owed = { arenaId: arena.id, userId: by.userId };
        const challengeId = await store.addChallenge(tx, {
          ...owed,
          versionIds: versions.map(({ versionId }) => versionId),
          seed: randomUUID(),
        });
        await store.addChallengeTask(tx, {
          ...{ ...owed, challengeId, languages: needsToPlay(versions) },
          cost: versions.reduce((total, { jobCost }) => total + jobCost, 0),
          memoryMb: store.memoryOf(
            sides.flatMap((side) => versions[side] ?? []),
            play.memoryMb,
            game.maxCopies ?? 0,
          ),
        });
        return (await store.findChallenge(tx, challengeId, null)) as Challenge;
      };
      const sent = await store.runOnce(db, idempotencyKeyOf(request), send, (tx) =>
        store.shareArena(tx, arena.id),
      );
      return reply.header("location", `/v1/challenges/${sent.id}`).send(sent);
    },
  });

  route("GET /v1/challenges/:id", "getChallenge", "Read a challenge", {
    answer: Challenge,
    async handle({ params, viewer }) {
      const challenge = await store.findChallenge(db, params.id, hiddenAfter(viewer));
      if (!challenge) throw new Refusal(404, "There is no such challenge.");
      return challenge;
    },
  });

  route("GET /v1/bots/:id/challenges", "listChallenges", "List a bot's challenges, by opponent", {
    list: Rivalry,
    async handle({ params: { id }, query, viewer }) {
      const all = await store.challengesOf(db, viewer.arena.id, id, hiddenAfter(viewer));
      const rivalIn = ({ bots }: Challenge) =>
        bots.find(({ botId }) => botId !== id) as Challenge["bots"][number];
      const rivalries = [...Map.groupBy(all, (each) => rivalIn(each).botId).values()].map((challenges) => ({
        ...rivalIn(challenges[0] as Challenge),
        score: totalOf(id, challenges),
        challenges,
      }));
      return store.pageOfArray(rivalries, query);
    },
  });
};

async function findRival(
  tx: store.Tx,
  arena: store.ArenaRow,
  field: string,
  id: string,
): Promise<store.BotRow> {
  if ((await store.findArenaIdOf(tx, "bots", id)) !== arena.id)
    throw new Refusal(422, `${field}: This arena has no such bot.`, field);
  return store.findBot(tx, id);
}

/** The sum of the challenges' scores, with this bot first. */
function totalOf(botId: string, challenges: readonly Challenge[]): ChallengeScore {
  const scores = challenges.flatMap(({ bots, score }) =>
    score ? { ...score, own: bots.findIndex((bot) => bot.botId === botId) } : [],
  );
  const sumOf = (value: (score: ChallengeScore, side: number) => number): number[] =>
    [0, 1].map((side) => scores.reduce((sum, score) => sum + value(score, side ^ score.own), 0));
  const [games = 0] = sumOf((score) => score.games);
  return {
    games,
    wins: scores.some(({ wins }) => !wins) ? null : sumOf(({ wins }, side) => wins?.[side] ?? 0),
    means: sumOf((score, side) => ((score.means[side] ?? 0) * score.games) / games),
  };
}

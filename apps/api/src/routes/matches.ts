import {
  inputOf,
  Match,
  MatchDetail,
  MatchQuery,
  PlayedGame,
  Refusal,
  SeatTranscript,
} from "@hilltop/contract";
import { resultOfMatch } from "@hilltop/contract/results";
import * as store from "@hilltop/store";
import { hiddenAfter } from "../access.ts";
import type { Routes } from "../context.ts";
import { showGame } from "../views/games.ts";
import { basisFor } from "../views/report.ts";
import { showTranscript } from "../views/transcripts.ts";
import { asUser, routesOf, textAnswer } from "./route.ts";

export const matchRoutes: Routes = (app, context) => {
  const route = routesOf(app, "Matches");
  const { db } = context;

  route("GET /v1/arenas/:slug/matches", "listMatches", "List finished matches", {
    query: MatchQuery,
    list: Match,
    async handle({ viewer, query }) {
      const { arena } = viewer;
      const { tournamentId: counting, counts } = await basisFor(db, viewer);
      const { tournament: tournamentId = counting, bot: botId, order } = query;
      if ((await store.findArenaIdOf(db, "tournaments", tournamentId)) !== arena.id)
        throw new Refusal(404, "This arena has no such tournament.", "tournament");
      const { items, next } = await store.listMatches(
        db,
        { tournamentId, botId, order },
        hiddenAfter(viewer),
        query,
      );
      const isBehindBoard = (match: (typeof items)[number]): boolean =>
        tournamentId === counting &&
        match.bots.some((seat) => seat.botId === (botId ?? seat.botId) && counts(seat.versionId ?? 0, match));
      return {
        items: items.map((match) => ({
          ...match,
          result: resultOfMatch(match.bots),
          counts: isBehindBoard(match),
        })),
        next,
      };
    },
  });

  route("GET /v1/matches/:id", "getMatch", "Read a match, with every game's scores", {
    answer: MatchDetail,
    async handle({ params: { id }, viewer }) {
      const match = await store.findFinishedMatch(db, id, hiddenAfter(viewer));
      const [{ slug, game }, bots] = [viewer.arena, await store.findSeats(db, id)];
      return {
        ...match,
        arena: slug,
        game,
        bots,
        result: resultOfMatch(bots),
        replays: await store.keptReplays(db, id),
      };
    },
  });

  route("GET /v1/matches/:id/games/:n", "getPlayedGame", "Read a game and its replay", {
    answer: PlayedGame,
    handle: ({ params, viewer }) => showGame(context, params.id, params.n, viewer),
  });

  const ofSeat = {
    ...asUser,
    description: "For the seat's owner and staff. Seats count from 0, as the game lists them.",
  };
  route(
    "GET /v1/matches/:id/games/:n/seats/:seat/transcript",
    "getTranscript",
    "Read what a seat read and answered",
    {
      ...ofSeat,
      answer: SeatTranscript,
      handle: ({ params, viewer }) => showTranscript(context, viewer, params),
    },
  );

  route("GET /v1/matches/:id/games/:n/seats/:seat/input", "getInput", "Download all that a seat read", {
    ...ofSeat,
    response: textAnswer(
      "text/plain",
      "A program's standard input. For any other bot, a line for each view or reply.",
    ),
    async handle({ params, viewer }, reply) {
      const text = inputOf(await showTranscript(context, viewer, params));
      return reply.type("text/plain; charset=utf-8").header("x-content-type-options", "nosniff").send(text);
    },
  });
};

import { isInFreezeTime, liveOf } from "@hilltop/contest";
import { Bracket, type BracketRound, Refusal } from "@hilltop/contract";
import { termsOf } from "@hilltop/games";
import * as store from "@hilltop/store";
import { hiddenAfter } from "../access.ts";
import { outlineFor, type Routes } from "../context.ts";
import { routesOf } from "./route.ts";

export const bracketRoutes: Routes = (app, context) => {
  routesOf(app, "Leaderboards")(
    "GET /v1/arenas/:slug/bracket",
    "getBracket",
    "Read a knockout's or a Swiss tournament's rounds",
    {
      answer: Bracket,
      // One snapshot, so that a rerun's rounds are never cut by the count of the tournament before it.
      handle: ({ viewer }) =>
        context.db
          .transaction()
          .setIsolationLevel("repeatable read")
          .execute(async (tx) => {
            const arena = await store.findArena(tx, { id: viewer.arena.id });
            const live = liveOf(await store.loadContest(tx, arena));
            const { format } = termsOf(outlineFor(context, arena), live.play);
            if (!format.traits.hasBracket)
              throw new Refusal(404, `This arena has no bracket, since its format is ${format.id}.`);
            const [bracket, revealed] = [await store.loadBracket(tx, arena), live.bracket?.revealed ?? 0];
            const rounds = bracket ? await store.describeRounds(tx, bracket) : [];
            const isHidden = hiddenAfter({ ...viewer, arena });
            // In a freeze, even the draw may give ranks away.
            const next = isHidden && !isInFreezeTime(arena) && rounds[revealed];
            return {
              ...{ format: format.id, revealed },
              rounds: isHidden ? rounds.slice(0, revealed) : rounds,
              next: next ? withoutResults(next) : null,
              champion: bracket?.isOver && !isHidden ? await store.findChampion(tx, arena) : null,
            };
          }),
    },
  );
};

const withoutResults = ({ name, pairings }: BracketRound): BracketRound => ({
  name,
  pairings: pairings.map(({ bots }) => ({
    bots: bots.map((bot) => ({ ...bot, wins: 0 })),
    winner: null,
    decidedBy: null,
    matches: [],
  })),
});

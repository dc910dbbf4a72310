import {
  type Game,
  type HouseBot,
  MOST_SEATS_FOR_ONE_OPPONENT,
  rolesOf,
  unrankedEntrants,
} from "@hilltop/games";
import { buildHouseBot } from "@hilltop/match";
import type { Program } from "@hilltop/sandbox";
import * as store from "@hilltop/store";

export interface Seated {
  occupant: store.Occupant;
  program: Program;
}

type Plan = Pick<store.TryRow, "role" | "opponentVersionId" | "opponentHouseBot">;

/**
 * Who meets a visitor in a try or a game by hand. The chosen opponent takes the first other seat, and at a large table house bots
 * take the rest in turn. A seat is empty where there is nobody for it, as the visitor's own is.
 */
export async function tableFor(db: store.Db, game: Game, options: unknown, plan: Plan) {
  const entrants = unrankedEntrants(game);
  const roles = rolesOf(game, options, entrants);
  const [seat, opponent] = [roles.indexOf(plan.role), await findOpponent(db, game, plan)];
  const others = await Promise.all(
    roles.map(async (role, index) => {
      if (index === seat) return undefined;
      const isFirstOther = index === (seat === 0 ? 1 : 0);
      const house = game.houseBots.filter((bot) => bot.role === role && bot.trial);
      const filler =
        !isFirstOther && roles.length > MOST_SEATS_FOR_ONE_OPPONENT && house[index % house.length];
      return filler ? houseBot(game, filler) : opponent;
    }),
  );
  return { entrants, seat, others };
}

async function findOpponent(db: store.Db, game: Game, plan: Plan): Promise<Seated | undefined> {
  if (plan.opponentVersionId !== null) {
    const version = await store.findVersionById(db, plan.opponentVersionId);
    // These games are the visitor's own, so the opponent's author gets no logs of them.
    return {
      occupant: { ...version, ownerId: null },
      program: await store.loadProgram(db, version.programId),
    };
  }
  const bot = game.houseBots.find(({ name }) => name === plan.opponentHouseBot);
  return bot && houseBot(game, bot);
}

async function houseBot(game: Game, bot: HouseBot): Promise<Seated> {
  return { occupant: { ...bot, versionId: null, ownerId: null }, program: await buildHouseBot(game, bot) };
}

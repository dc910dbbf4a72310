import { faultOf, SeatFault } from "../errors.ts";
import type { Random } from "../random.ts";
import type { Outcome, Seat, Table } from "../types.ts";
import { actionNamed, type Deed } from "./actions.ts";
import { USE_CRITICAL, USE_SUCCESS } from "./constants.ts";
import { BUILD, type Fight, isOver, startFight } from "./fight.ts";
import { generateSetup } from "./generate.ts";
import type { Reply, View } from "./messages.ts";
import type { Options } from "./options.ts";
import { type Move, outcomeOf, playMove, ROLLS } from "./replay.ts";

export async function referee(table: Table<Options, View>): Promise<Outcome> {
  const fight = startFight(generateSetup(table.options.rounds, table.random));
  table.replay.setup = fight.setup;
  while (!isOver(fight)) await playTurn(fight, table);
  return outcomeOf(fight);
}

async function playTurn(
  fight: Fight,
  { seats, options, random, replay }: Table<Options, View>,
): Promise<void> {
  const play = (move: Move): void => {
    replay.moves.push(move);
    playMove(fight, move);
  };

  // The kit counts queries too, but only this count bounds a kit that has been tampered with.
  let operations = 0;
  const serve = (request: unknown): Reply | undefined => {
    const [name, first, second] = Array.isArray(request) ? request : [];
    const action = actionNamed(name);
    if (!action) return undefined;
    operations += action.operations;
    if (operations >= options.operations) return undefined;
    const plan = action.plan(fight, first, second);
    if (!Array.isArray(plan)) return { result: plan, leeks: fight.leeks };
    const { move, result } = settle(plan, random);
    play(move);
    return isOver(fight) ? undefined : { result, leeks: fight.leeks };
  };

  const view: View = {
    me: fight.active,
    round: fight.round,
    operations: options.operations,
    obstacles: fight.setup.obstacles,
    leeks: structuredClone(fight.leeks),
  };
  const ending = await (seats[fight.active] as Seat<View>).run(view, serve).catch(faultOf);
  if (isOver(fight)) return;
  if (ending instanceof SeatFault) play(["forfeit"]);
  else if (ending === "returned") play(["end"]);
  else play(["end", ending === "stopped" ? "operations" : "error"]);
}

/** Turns what a bot did into a replay's move and the bot's reply. Using a weapon or chip rolls its strength and a critical hit. */
function settle(deed: Deed, random: Random): { move: Move; result: Reply["result"] } {
  if (deed[0] === "draw") return { move: deed, result: true };
  if (deed[0] === "walk") return { move: deed, result: deed.length - 1 };
  const isCritical = random.next() < BUILD.agility / 1000;
  return {
    move: [...deed, random.int(0, ROLLS - 1), isCritical ? 1 : 0],
    result: isCritical ? USE_CRITICAL : USE_SUCCESS,
  };
}

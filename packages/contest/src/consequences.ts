// Says in sentences what a decision would do, so that a host can be asked before it is stored.
import type { Consequences } from "@hilltop/contract";
import { holderOf, owns, placeOf } from "./people.ts";
import { frozenSince, isClosedToAll, isFrozen, isInFreezeTime, liveOf, rerunOf } from "./phases.ts";
import type { BotState, ContestState } from "./state.ts";
import { clockOf } from "./tournaments.ts";

const list = new Intl.ListFormat("en-GB");
const sentences = (...all: (string | false | null | undefined)[]): string[] =>
  all.flatMap((each) => each || []);

/** Warns of the effects of a decision that can't be undone, such as reopening a final arena or moving a freeze. */
export function arenaWarnings(before: ContestState, after: ContestState): string[] {
  const [was, is, rerun] = [before.arena, after.arena, rerunOf(after)];
  const movesFreeze = isInFreezeTime(was) && was.freezesAt?.getTime() !== is.freezesAt?.getTime();
  const reopens = isClosedToAll(was) && !isClosedToAll(is);
  const shown = isFrozen(is) ? `results as of ${frozenSince(is)?.toISOString()}` : "newest results";
  return sentences(
    reopens && was.final && "The results are final. This reopens the arena, and they may change.",
    reopens &&
      rerun &&
      rerun.id !== rerunOf(before)?.id &&
      (liveOf(before).bracket
        ? "This bracket becomes void, and a new one is drawn after the next closing."
        : "All is played again on a new seed, since this one has been shown."),
    reopens &&
      rerunOf(before) &&
      !rerun &&
      "The final run is cancelled, and starts afresh after the new closing.",
    clockOf(was) !== clockOf(is) &&
      clockOf(is) === "counted" &&
      before.arena.revision > 0 &&
      "On the counted clock, a bot that is native or uses threads has a fault in every game. Its owner must send another version.",
    was.heldAt && !is.heldAt && "Everyone gets to see all rounds of the bracket at once.",
    movesFreeze && `The freeze has begun. With this, everyone gets to see the ${shown}.`,
  );
}

/** Says what a decision does to one person's place, and to the bots that they have or had. */
export function memberConsequences(before: ContestState, after: ContestState, userId: string): Consequences {
  const name = after.members.find((member) => member.userId === userId)?.name;
  const [was, is] = [placeOf(before, userId), placeOf(after, userId)];
  const [from, to] = [was?.team ?? null, is?.team ?? null];
  const [had, has] = [before, after].map((state) => {
    const holder = holderOf(state, userId);
    return new Map(
      state.bots.flatMap((bot) =>
        owns(holder, bot) && !bot.withdrawnAt && !bot.isReference ? [[bot.id, bot]] : [],
      ),
    );
  }) as [Map<string, BotState>, Map<string, BotState>];
  const namesOf = (bots: typeof had, isShared: boolean, others: typeof had): string =>
    list.format(bots.values().flatMap((bot) => (others.has(bot.id) === isShared ? [bot.name] : [])));
  const [lost, kept, gained] = [namesOf(had, false, has), namesOf(had, true, has), namesOf(has, false, had)];
  const becomesStaff = is && is.access !== "entrant" && (was?.access ?? "entrant") === "entrant";
  const hasOtherTime = is && was?.closesAt?.getTime() !== is.closesAt?.getTime();
  const changes = sentences(
    was && !is && `${name} is no longer a member.`,
    is &&
      is.access !== was?.access &&
      `${name} becomes ${is.access === "host" ? "a host" : `an ${is.access}`}.`,
    from !== to && `${name} ${sentences(from && `leaves ${from}`, to && `joins ${to}`).join(" and ")}.`,
    hasOtherTime && `${name} has ${is.closesAt ? `until ${is.closesAt.toISOString()}` : "no extension"}.`,
  );
  const warnings = sentences(
    becomesStaff && (was || kept) && `As staff, ${name} reads every source, and is left out of the grades.`,
    lost && `${from} keeps ${lost}, which ${name} can no longer read or be graded by.`,
    kept && from !== to && from && `${name} keeps ${kept}, which ${from} can no longer read or be graded by.`,
    kept && from !== to && to && `${to} gets to read ${kept}, and may be graded by that.`,
    gained && `${name} gets to read ${gained}, and may be graded by that.`,
    was?.closesAt &&
      !is &&
      was.closesAt > after.arena.now &&
      `The final still waits until ${was.closesAt.toISOString()}, for their extension.`,
  );
  return { changes, warnings };
}

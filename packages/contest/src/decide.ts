import { ban, dropErased, editBot, submit, withdraw } from "./bots.ts";
import { awaitsDraw, type BracketNews, followBrackets, noteBrackets, reveal } from "./brackets.ts";
import { carryOver } from "./carry-over.ts";
import { changeTeam, eraseUser, importList, renameUsers, setMembers } from "./people.ts";
import {
  askForRevision,
  hasClosed,
  isClosedToAll,
  isFinalRunCancelled,
  isFrozen,
  isOver,
  liveOf,
  owesFinalRun,
  publicRevisionOf,
} from "./phases.ts";
import { changeSettings } from "./settings.ts";
import type { ArenaState, ContestState, Decision, Means, Scope } from "./state.ts";
import { applyIfUnplayed, cancelRerun, promoteRerun, reopen, startRerun } from "./tournaments.ts";

export { type Entry, type Sender, type Submission, targetOf } from "./bots.ts";
export type { MemberChange } from "./people.ts";

type Revised = Pick<ArenaState, "revision" | "settled" | "idleAt" | "isWithinNoise">;

/** All that can happen to a contest. Each rule changes the state that it is given, or throws a `Refusal`. */
const RULES = {
  submit,
  edit: editBot,
  withdraw,
  ban,
  members: setMembers,
  list: importList,
  renamed: renameUsers,
  team: changeTeam,
  erase: eraseUser,
  settings: changeSettings,
  carryOver,
  reveal,
  rerun: startRerun,
  cancel: cancelRerun,
  /** Only time has passed. */
  tick(_state: Decision, _: object) {},
  // The last three are a revision's.
  promote: (state: Decision, _: object) => promoteRerun(state),
  dropErased,
  revised(state: Decision, { flags, brackets }: { flags: Revised; brackets: BracketNews[] }) {
    Object.assign(state.arena, flags);
    noteBrackets(state, brackets);
  },
};

type Rules = typeof RULES;
export type ContestEvent = {
  [Kind in keyof Rules]: { kind: Kind } & Parameters<Rules[Kind]>[1];
}[keyof Rules];

/** The rows that must be in the state that `decide` gets with this event. */
export function scopeOf(event: ContestEvent): Scope {
  if (["members", "list", "renamed", "team", "erase", "settings", "carryOver"].includes(event.kind))
    return { isWhole: true };
  if (!("entry" in event))
    return {
      botId: "botId" in event ? event.botId : undefined,
      siblingsOf: event.kind === "submit" ? event.botId : undefined,
      userId: "by" in event ? event.by.userId : undefined,
      name: event.kind === "edit" ? event.name : undefined,
    };
  const { by, entry } = event;
  const hasQuota = !by.isStaff || entry.ownerId !== by.userId;
  return {
    userId: entry.ownerId,
    name: by.isStaff ? entry.name : undefined,
    botsOf: hasQuota ? entry.ownerId : undefined,
  };
}

/** The state after an event, with the work that follows from it. Throws a `Refusal` if the rules don't allow the event. */
export function decide(before: ContestState, event: ContestEvent, means: Means): Decision {
  const state: Decision = { ...structuredClone(before), tasks: [] };
  const rule = RULES[event.kind] as (state: Decision, event: ContestEvent, means: Means) => void;
  rule(state, event, means);
  // Submissions are decided side by side, so none of them may do what must be done only once.
  if (event.kind === "submit") return state;
  if (isClosedToAll(before.arena) && !isClosedToAll(state.arena)) reopen(state, means);
  if (event.kind === "settings") applyIfUnplayed(state);
  followBrackets(state);
  followClock(state, means);
  announce(state);
  return state;
}

/** A settled arena has built and played all that came in time. Once it is over, it has its draw or its final run, and is then final. */
function followClock(state: Decision, means: Means): void {
  const { arena } = state;
  // That revision drops the idle games that are still waiting.
  if (arena.idleGamesPerHour > 0 && hasClosed(arena) && !arena.isClosingAnnounced) askForRevision(state);
  if (arena.settled && isOver(arena)) {
    if (means.game && !arena.final && awaitsDraw(state, means.game)) askForRevision(state);
    else if (!owesFinalRun(state)) arena.final = liveOf(state).isFinalRun = true;
    else if (means.game && !isFinalRunCancelled(state)) startRerun(state, {}, means);
  }
  if (arena.final && !isFrozen(arena)) liveOf(state).wasFinal = true;
}

/** During a freeze nobody hears of ranks or of the final, since even a host's webhook may lead to the entrants' chat. */
function announce(state: Decision): void {
  const { arena, tasks } = state;
  const revision = publicRevisionOf(arena);
  if (hasClosed(arena) && !arena.isClosingAnnounced)
    tasks.push({ kind: "announce", type: "arena.closed", revision });
  arena.isClosingAnnounced = hasClosed(arena);
  if (isFrozen(arena) || arena.isWithinNoise) return;
  if (arena.announcedRevision < revision)
    tasks.push({ kind: "announce-ranks", since: arena.announcedRevision });
  if (arena.final && !arena.isFinalAnnounced) {
    if (liveOf(state).bracket) tasks.push({ kind: "announce-champion" });
    tasks.push({ kind: "announce", type: "arena.final", revision });
  }
  Object.assign(arena, { announcedRevision: revision, isFinalAnnounced: arena.final });
}

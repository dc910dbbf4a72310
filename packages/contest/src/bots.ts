// How a bot enters, is renamed and leaves. An owner's name and role mean one bot, in any letter case.
import { nameKeyOf, Refusal } from "@hilltop/contract";
import { holderOf, memberOf, owns, placeOf, relabel } from "./people.ts";
import { askForRevision, deadlineOf, hasClosed, requireOpened, unsettle } from "./phases.ts";
import type { BotState, ContestState, Decision, Means } from "./state.ts";

/** Who makes a request. */
export interface Sender {
  userId: string;
  isStaff: boolean;
}

export interface Entry extends Pick<BotState, "name" | "role" | "isReference"> {
  /** Staff may enter a bot for a member. */
  ownerId: string;
}

/** A new version of a bot that is named by its id, or by what it is entered as. */
export type Submission = { by: Sender } & ({ botId: string } | { entry: Entry });

function botOf({ bots }: ContestState, botId: string): BotState {
  const bot = bots.find(({ id }) => id === botId);
  if (!bot) throw new Refusal(404, "There is no such bot.");
  return bot;
}

const hasLeft = ({ withdrawnAt, isErased }: BotState): boolean => !!withdrawnAt || isErased;

/** The bots that have this name among those of a user or team, or among the reference bots. */
function namesakesOf(
  state: ContestState,
  { name, role, isReference, ownerId, teamId }: Entry & Pick<BotState, "teamId">,
) {
  return state.bots.filter(
    (bot) =>
      bot.role === role &&
      bot.isReference === isReference &&
      !hasLeft(bot) &&
      (isReference || owns({ userId: ownerId, teamId }, bot)) &&
      nameKeyOf(bot.name) === nameKeyOf(name),
  );
}

/** The bot that a submission is a version of. Partners may each have brought a bot of one name, and then one's own goes first. */
export function targetOf(state: ContestState, submission: Submission): BotState | undefined {
  if ("botId" in submission) return botOf(state, submission.botId);
  const { entry } = submission;
  const namesakes = namesakesOf(state, { ...entry, teamId: holderOf(state, entry.ownerId).teamId });
  return namesakes.findLast(({ ownerId }) => ownerId === entry.ownerId) ?? namesakes.at(-1);
}

function requireInTime(state: ContestState, { userId }: Sender, { waitedMs }: Means): void {
  const [{ arena }, extension] = [state, placeOf(state, userId)?.closesAt];
  if (!hasClosed(arena, extension, waitedMs) && !arena.final) return;
  throw new Refusal(409, `This arena closed at ${deadlineOf(arena, extension)?.toISOString()}.`);
}

/** Staff may be late with another's bot or a reference bot. That reopens a final board for this version alone. */
export function submit(state: Decision, submission: Submission, means: Means): void {
  const { by } = submission;
  if (
    "entry" in submission &&
    submission.entry.ownerId !== by.userId &&
    !memberOf(state, submission.entry.ownerId)
  )
    throw new Refusal(422, "owner: must be a member of this arena.", "owner");
  const [known, { accepts }] = [targetOf(state, submission), state.arena];
  if (!by.isStaff && accepts !== "bots" && !(known && accepts === "versions"))
    throw new Refusal(
      409,
      `This arena is for the bots that are in it${accepts === "versions" ? ", and takes only new versions of those" : ", as they are"}.`,
    );
  const bot = known ?? addBot(state, (submission as { entry: Entry }).entry, means);
  if (bot.banReason !== null) throw new Refusal(409, `${bot.name} is banned: ${bot.banReason}`);
  if (hasLeft(bot)) throw new Refusal(409, "This bot was withdrawn. Submit a new bot instead.");
  const isOwn =
    "entry" in submission ? submission.entry.ownerId === by.userId : owns(holderOf(state, by.userId), bot);
  if (!by.isStaff && !isOwn) throw new Refusal(403, "Only its owner or staff may do this.");
  requireOpened(state.arena, by.isStaff);
  if (!by.isStaff || (isOwn && !bot.isReference)) requireInTime(state, by, means);
  if (!bot.isEntered && !bot.isReference && !(by.isStaff && isOwn)) requireQuota(state, bot, isOwn);
  bot.isEntered = true;
  // The end of its build asks for the revision.
  unsettle(state);
}

function addBot(state: Decision, entry: Entry, means: Means): BotState {
  const teamId = entry.isReference ? null : holderOf(state, entry.ownerId).teamId;
  const fresh = { isEntered: false, isErased: false, withdrawnAt: null, banReason: null, earlierRank: null };
  state.bots.push({ id: means.drawId(), ...entry, teamId, madeInTeamId: teamId, ...fresh });
  return state.bots.at(-1) as BotState;
}

/** A bot that was only ever rejected takes no place, so that typos don't use up the quota. */
function requireQuota(
  { arena, bots }: ContestState,
  { ownerId, teamId, role }: BotState,
  isOwn: boolean,
): void {
  const entered = bots.filter(
    (bot) =>
      bot.role === role &&
      bot.isEntered &&
      !(bot.isReference || hasLeft(bot) || bot.banReason !== null) &&
      owns({ userId: teamId ? undefined : ownerId, teamId }, bot),
  );
  if (entered.length < arena.maxBotsPerUser) return;
  const who = isOwn ? (teamId ? "Your team has" : "You have") : `Its ${teamId ? "team" : "owner"} has`;
  throw new Refusal(
    409,
    `${who} reached this arena's limit of ${arena.maxBotsPerUser} bots (maxBotsPerUser) for the role ${role}. ` +
      `Withdraw one, or submit a new version of one, such as "${entered[0]?.name}".`,
  );
}

type Change = { botId: string; by: Sender };

export function editBot(
  state: Decision,
  { botId, by, name }: Change & { name?: string | undefined },
  means: Means,
): void {
  const bot = botOf(state, botId);
  if (!by.isStaff) requireInTime(state, by, means);
  if (bot.isErased || (!by.isStaff && (bot.banReason !== null || bot.withdrawnAt)))
    throw new Refusal(409, "This bot has left the arena.");
  if (name === undefined || name === bot.name) return;
  if (namesakesOf(state, { ...bot, name }).some((other) => other !== bot))
    throw new Refusal(409, `Its owner already has a ${bot.role} named "${name}".`, "name");
  bot.name = name;
  relabel(state, [bot]);
}

/** A round is played to its end whoever leaves it, since everyone else in it would have to start again. */
export function withdraw(state: Decision, { botId, by }: Change, means: Means): void {
  const bot = botOf(state, botId);
  if (!by.isStaff) requireInTime(state, by, means);
  if (bot.withdrawnAt) return;
  bot.withdrawnAt = state.arena.now;
  state.tasks.push({ kind: "unbook", botId, breaksRounds: false });
  if (bot.isEntered && bot.banReason === null) askForRevision(state);
}

/** A null reason lifts the ban. The bot's finished matches still stand, so it then plays only those that it missed. */
export function ban(state: Decision, { botId, reason }: { botId: string; reason: string | null }): void {
  const bot = botOf(state, botId);
  const changesField = (bot.banReason === null) !== (reason === null);
  bot.banReason = reason;
  if (changesField && reason !== null) state.tasks.push({ kind: "unbook", botId, breaksRounds: true });
  if (changesField) askForRevision(state);
}

/** An erased bot leaves once the contest can't go on with it. */
export function dropErased(state: Decision, { botId }: { botId: string }): void {
  botOf(state, botId).withdrawnAt = state.arena.now;
}

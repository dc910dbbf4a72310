// Members, teams and who has which bot. A bot that was made in a team belongs to that team. Any other belongs to its maker, and
// is shared with their team for as long as they are in it. So a move changes nothing that moving back doesn't restore.
import { type Access, ERASED, nameKeyOf, Refusal } from "@hilltop/contract";
import { latestOf } from "./phases.ts";
import type { ArenaSettings, ContestState, Decision, Means, MemberState, TeamState } from "./state.ts";

/** A user, and the team that they are in. */
export interface Holder {
  userId: string | undefined;
  teamId: string | null;
}

export const owns = (
  { userId, teamId }: Holder,
  thing: { ownerId: string | null; teamId?: string | null },
): boolean => (thing.teamId ? thing.teamId === teamId : thing.ownerId === userId);

export const memberOf = ({ members }: ContestState, userId: string): MemberState | undefined =>
  members.find((member) => member.userId === userId && member.access);

export const holderOf = (state: ContestState, userId: string): Holder => ({
  userId,
  teamId: memberOf(state, userId)?.teamId ?? null,
});

/** A member's place, as the API shows it. Undefined for anyone else. */
export function placeOf(state: ContestState, userId: string) {
  const member = memberOf(state, userId);
  const team = state.teams.find(({ id }) => id === member?.teamId);
  return (
    member && {
      access: member.access as Access,
      team: team?.name ?? null,
      closesAt: latestOf(member.closesAt, team?.closesAt),
    }
  );
}

/** What is left out stays as it is. */
export interface MemberChange
  extends Partial<Pick<MemberState, "studentId" | "email" | "isFromList" | "listed">> {
  userId: string;
  name: string;
  /** Null removes them. A newcomer is an entrant by default. */
  access?: Access | null | undefined;
  /** Leaves someone who has been removed out, where any other change would add them again. */
  keepsAccess?: boolean;
  team?: string | null | undefined;
  closesAt?: Date | null | undefined;
  /** Their place as the host last saw it, or null if they had none. */
  expected?: Partial<ReturnType<typeof placeOf>> | null | undefined;
}

export function setMembers(
  state: Decision,
  { changes }: { changes: readonly MemberChange[] },
  means: Means,
): void {
  const members = new Map(state.members.map((member) => [member.userId, member]));
  const teamNamed = teamFinder(state, means);
  for (const { access, keepsAccess, team, closesAt, expected, ...details } of changes) {
    const known = members.get(details.userId);
    if (expected !== undefined) requireExpected(state, details, expected);
    if (access === null && !known?.access) throw new Refusal(404, "This arena has no such member.");
    const member = known ?? { ...NEWCOMER, ...details };
    if (!known) state.members.push(member);
    Object.assign(member, details);
    if (!keepsAccess) member.access = access === undefined ? (member.access ?? "entrant") : access;
    if (team !== undefined) member.teamId = team && teamNamed(team).id;
    if (team && details.listed?.team) teamNamed(team).listedAs = details.listed.team;
    if (closesAt === undefined) continue;
    member.closesAt = null;
    (state.teams.find(({ id }) => id === member.teamId) ?? member).closesAt = closesAt;
  }
  followPeople(state);
}

/** A class list has real names, and a board shows them beside scores. */
export const takesNames = ({
  visibility,
  publicNames,
}: Pick<ArenaSettings, "visibility" | "publicNames">): boolean => visibility === "private" || publicNames;

export function importList(
  state: Decision,
  event: { changes: readonly MemberChange[]; publicNames?: boolean | undefined },
  means: Means,
): void {
  state.arena.publicNames ||= !!event.publicNames;
  if (!takesNames(state.arena))
    throw new Refusal(
      409,
      "Outsiders can see this arena, and would see real names beside scores. Make it private, or say that the names may be public (publicNames).",
      "publicNames",
    );
  setMembers(state, event, means);
}

export function renameUsers(state: Decision, { userIds }: { userIds: readonly string[] }): void {
  relabel(
    state,
    state.bots.filter(({ ownerId }) => userIds.includes(ownerId)),
  );
}

const NEWCOMER = {
  access: null,
  teamId: null,
  closesAt: null,
  studentId: null,
  email: null,
  isFromList: false,
  listed: null,
};

function requireExpected(
  state: ContestState,
  { userId, name }: MemberChange,
  expected: MemberChange["expected"],
): void {
  const place = placeOf(state, userId);
  if (place && !expected)
    throw new Refusal(409, `${name} is a member already, as ${place.access}. Nothing was saved.`, "expected");
  const differs = ([field, seen]: [string, unknown]): boolean =>
    seen !== undefined && JSON.stringify(seen) !== JSON.stringify(place?.[field as keyof typeof place]);
  if (expected && (!place || Object.entries(expected).some(differs)))
    throw new Refusal(
      409,
      `Someone has changed the place of ${name} in the meantime. Nothing was saved.`,
      "expected",
    );
}

/** Gives the team of a name in any letter case, and makes it if there is none. An exact spelling goes first. */
export function teamFinder({ teams }: Decision, means: Means): (name: string) => TeamState {
  const byKey = Map.groupBy(teams, ({ name }) => nameKeyOf(name));
  return (name) => {
    const alike = byKey.get(nameKeyOf(name));
    const team = alike?.find((each) => each.name === name) ??
      alike?.[0] ?? { id: means.drawId(), name, closesAt: null, listedAs: null };
    if (!alike) {
      teams.push(team);
      byKey.set(nameKeyOf(name), [team]);
    }
    return team;
  };
}

export function changeTeam(
  state: Decision,
  { id, name, closesAt }: { id: string; name?: string | undefined; closesAt?: Date | null | undefined },
): void {
  const team = state.teams.find((each) => each.id === id);
  if (!team) throw new Refusal(404, "This arena has no such team.");
  if (name !== undefined && name !== team.name) {
    if (state.teams.some((other) => other !== team && nameKeyOf(other.name) === nameKeyOf(name)))
      throw new Refusal(
        409,
        `There is already a team "${name}". To join two teams, move their members.`,
        "name",
      );
    team.name = name;
    relabel(
      state,
      state.bots.filter(({ teamId }) => teamId === id),
    );
  }
  if (closesAt !== undefined) team.closesAt = closesAt;
  followPeople(state);
}

/** What an erased user made passes to a partner, so that erasing costs nobody else their grade. A reference bot passes to the admin. */
export function eraseUser(state: Decision, { userId, adminId }: { userId: string; adminId: string }): void {
  state.members = state.members.filter((member) => member.userId !== userId);
  for (const bot of state.bots.filter(({ ownerId }) => ownerId === userId)) {
    const partner = bot.teamId && state.members.find(({ teamId, access }) => access && teamId === bot.teamId);
    if (bot.isReference) bot.ownerId = adminId;
    else if (partner) Object.assign(bot, { ownerId: partner.userId, madeInTeamId: bot.teamId });
    else
      Object.assign(bot, {
        name: ERASED.bot,
        isErased: true,
        madeInTeamId: null,
        banReason: bot.banReason && ERASED.message,
      });
  }
  followPeople(state);
  // A settled board keeps the erased bots, since to drop them would change the others' scores.
  if (!state.arena.settled) state.tasks.push({ kind: "revise" });
}

/** Works out all that follows from the members and teams. */
function followPeople(state: Decision): void {
  const { members, bots } = state;
  const teamIds = new Map(members.map(({ userId, teamId, access }) => [userId, access && teamId]));
  const moved = bots.filter((bot) => {
    const before = bot.teamId;
    bot.teamId = bot.madeInTeamId ?? ((!bot.isReference && teamIds.get(bot.ownerId)) || null);
    return bot.teamId !== before;
  });
  relabel(state, moved);
  const used = new Set([...members, ...bots].map(({ teamId }) => teamId));
  state.teams = state.teams.filter(
    ({ id, closesAt }) => used.has(id) || (closesAt && closesAt > state.arena.now),
  );
  // An extension outlasts the removal of those who had it. Otherwise a slip would start the final run, which nothing undoes.
  state.arena.extendedTo = latestOf(...[...members, ...state.teams].map(({ closesAt }) => closesAt));
}

/** A name is no result, so the boards that are on show take a new one in place, even if they are final or frozen. */
export function relabel({ arena, tasks }: Decision, bots: readonly { id: string }[]): void {
  const revisions = [arena.revision, arena.revisionAtFreeze];
  if (bots.length > 0) tasks.push({ kind: "relabel", botIds: bots.map(({ id }) => id), revisions });
}

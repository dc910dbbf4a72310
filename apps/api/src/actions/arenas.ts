import { type ContestEvent, newArena, type Source as RulesSource, settingsAfter } from "@hilltop/contest";
import { type ArenaPatch, type Origin, type Proposal, Refusal } from "@hilltop/contract";
import { type Game, outlineOf } from "@hilltop/games";
import { languagesOf } from "@hilltop/match";
import { languageNamed, PRICES_VERSION } from "@hilltop/sandbox";
import * as store from "@hilltop/store";
import { type Context, gameOf } from "../context.ts";
import { applyIn } from "./contest.ts";

/** The arenas in `from` must be locked. */
export async function createArena(
  tx: store.Tx,
  slug: string,
  game: Game,
  given: ArenaPatch,
  from: readonly Source[] = [],
): Promise<number> {
  const patch = withLanguageIds(game, given);
  const settings = newArena(
    game,
    store.makeSecret("seed"),
    from.length > 0 ? { ...patch, settings: settingsAfter(from, patch.settings) } : patch,
  );
  const row = {
    slug,
    game: game.id,
    outline: outlineOf(game),
    originIds: from.map(({ state }) => state.arena.id),
    ...settings,
  };
  const id = await store.createArena(tx, row, game.rulesVersion, PRICES_VERSION);
  if (from.length > 0)
    await applyIn({ games: new Map([[game.id, game]]) }, tx, id, { kind: "carryOver", sources: from });
  return id;
}

type Source = Omit<RulesSource, "state"> & { state: store.StoredContest };

/** Locks the arenas, in the order that erasing does, and reads all that a new one takes from them. */
export async function readOrigins(tx: store.Tx, origins: readonly Origin[]): Promise<Source[]> {
  const missing = (slug: string) => (error: unknown) => {
    throw error instanceof store.NotFound
      ? new Refusal(422, `from: There is no arena "${slug}".`, "from")
      : error;
  };
  const found = await Array.fromAsync(origins, ({ arena: slug }) =>
    store.findArena(tx, { slug }).catch(missing(slug)),
  );
  for (const { id } of found.toSorted((a, b) => a.id - b.id)) await store.lockArena(tx, id);
  return Array.fromAsync(found, async ({ id }, index) => {
    const arena = await store.findArena(tx, { id });
    const boards = await Array.fromAsync(arena.outline.roles, (role) =>
      store.loadBoard(tx, id, arena.revision, role.id),
    );
    const state = await store.loadContest(tx, arena, { isWhole: true });
    return {
      ...origins[index],
      state,
      ranked: boards.flatMap(({ items }) => items),
      makers: await store.makersIn(tx, id),
    };
  });
}

const timeOf = (text: string | null | undefined) => (typeof text === "string" ? new Date(text) : text);

/** The event that a host's change to an arena, a member or a team is. */
export async function eventOf(
  context: Context,
  arena: store.ArenaRow,
  proposal: Proposal,
): Promise<ContestEvent> {
  if ("arena" in proposal)
    return { kind: "settings", patch: withLanguageIds(gameOf(context, arena), proposal.arena) };
  if ("team" in proposal)
    return { kind: "team", id: proposal.teamId, ...proposal.team, closesAt: timeOf(proposal.team.closesAt) };
  const { id: userId, name } = await store.findEntrant(context.db, proposal.userId);
  if (!proposal.member) return { kind: "members", changes: [{ userId, name, access: null }] };
  const { expected, closesAt, ...place } = proposal.member;
  const times = {
    closesAt: timeOf(closesAt),
    expected: expected && { ...expected, closesAt: timeOf(expected.closesAt) },
  };
  return { kind: "members", changes: [{ userId, name, ...place, ...times }] };
}

function withLanguageIds(game: Game, patch: ArenaPatch): ArenaPatch {
  const taken = languagesOf(game);
  const ids = patch.settings?.languages?.map((name) => {
    const id = languageNamed(name)?.id;
    if (id && taken.includes(id)) return id;
    throw new Refusal(
      400,
      `settings.languages: "${name}" is not one of ${taken.join(", ")}.`,
      "settings.languages",
    );
  });
  return ids ? { ...patch, settings: { ...patch.settings, languages: [...new Set(ids)] } } : patch;
}

// What a chat or a forum shows for a link to one of our pages. It holds only what a stranger may see, and gives no game's result away.
import { Id, Slug } from "@hilltop/contract";
import { listOf, titleOf } from "@hilltop/contract/results";
import * as store from "@hilltop/store";
import { arenaAsSeen, hiddenAfter, may } from "../access.ts";

const [MOST_NAMED, SUMMARY_CHARS] = [3, 200];

export interface Preview {
  siteName: string;
  title: string;
  summary: string;
}

export async function previewOf(db: store.Db, path: string): Promise<Preview> {
  const site = await store.loadSite(db);
  const own = await previewOfPage(db, path.replace(/^\/embed/, "")).catch((error) =>
    error instanceof store.NotFound ? undefined : Promise.reject(error),
  );
  return {
    siteName: site.name,
    title: site.name,
    summary: openingOf(site.description) || "Write a bot, and watch it play.",
    ...own,
  };
}

async function previewOfPage(db: store.Db, path: string): Promise<Omit<Preview, "siteName"> | undefined> {
  const [, kind, key = "", part, game] = path.split("/");
  const id =
    (kind === "matches" || kind === "bots") &&
    Id.safeParse(key).success &&
    (await store.findArenaIdOf(db, kind, key));
  if (!id && !(kind === "arenas" && Slug.safeParse(key).success)) return undefined;
  const viewer = { user: null, arena: await store.findArena(db, id ? { id } : { slug: key }) };
  if (!may(viewer, "seeArena")) return undefined;
  const arena = arenaAsSeen(viewer);

  if (kind === "bots") {
    const { name, role, author } = await store.findBot(db, key);
    return { title: name, summary: `A ${role} by ${author}, in ${arena.title}.` };
  }
  if (kind === "matches") {
    await store.findFinishedMatch(db, key, hiddenAfter(viewer));
    const title = titleOf(await store.findSeats(db, key));
    return {
      title,
      summary: `Watch ${Number(game) ? `game ${Number(game)}` : "their match"} of ${arena.outline.title}, in ${arena.title}.`,
    };
  }
  const opening = openingOf(arena.description);
  if (part === "bracket")
    return {
      title: `${arena.title}: the bracket`,
      summary: opening || `Follow this contest of ${arena.outline.title}, round by round.`,
    };
  const leaders = await Array.fromAsync(arena.outline.roles, async ({ id: role }) => {
    const names = (await store.loadBoard(db, arena.id, arena.revision, role)).items.flatMap(
      ({ rank, name }) => (rank === 1 ? name : []),
    );
    return names.length > 0 && names.length <= MOST_NAMED ? `Best ${role}: ${listOf(names)}.` : [];
  });
  return {
    title: arena.title,
    summary: [opening || `A contest of ${arena.outline.title}.`, ...leaders].flat().join(" "),
  };
}

/** The first paragraph of some Markdown that isn't a heading, without the commonest marks. */
function openingOf(markdown: string): string {
  const paragraph =
    markdown
      .replace(/^#.*/gm, "")
      .trim()
      .split(/\n\s*\n/, 1)[0] ?? "";
  const text = paragraph
    .slice(0, 10 * SUMMARY_CHARS)
    .replace(/!?\[([^\]]*)\]\([^)]*\)/g, "$1")
    .replace(/[*_`]/g, "")
    .replace(/\s+/g, " ");
  return text.length > SUMMARY_CHARS ? `${text.slice(0, SUMMARY_CHARS).toWellFormed()}…` : text;
}

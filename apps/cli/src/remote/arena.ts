import { setTimeout as sleep } from "node:timers/promises";
import type { Accepted, Arena, Bot, Leaderboard, Page, Progress } from "@hilltop/contract";
import { nameKeyOf } from "@hilltop/contract";
import type { Source } from "@hilltop/sandbox";
import { UsageError } from "../exit.ts";
import { withProgress } from "../terminal/output.ts";
import { describeProgress } from "../terminal/progress-line.ts";
import { arenaPath, type Client } from "./client.ts";

const POLL_MS = 300;

/** Long enough for the revision that follows the last match that could be played. */
const BLOCKED_POLLS = 15;

export function readBoard(client: Client, slug: string, role: string, query = {}): Promise<Leaderboard> {
  return client.all(boardPath(slug, role), query);
}

export const boardPath = (slug: string, role: string): string =>
  `${arenaPath(slug)}/leaderboards/${encodeURIComponent(role)}`;

export const readBoards = (client: Client, { slug, roles }: Arena): Promise<Leaderboard[]> =>
  Promise.all(roles.map((role) => readBoard(client, slug, role)));

/** Waits until the arena is settled or `isDone`. Throws if all that is left is blocked. */
export function waitFor(
  client: Client,
  slug: string,
  isDone = async (_print: (line: string) => void) => false,
): Promise<void> {
  return withProgress(async (show, print) => {
    for (let blockedPolls = 0; blockedPolls < BLOCKED_POLLS; await sleep(POLL_MS)) {
      const progress = await client.get<Progress>(`${arenaPath(slug)}/progress`);
      if (progress.settled || (await isDone(print))) return;
      const { building, matchesDone, matchesTotal, blocked } = progress;
      show(describeProgress(progress), matchesDone / matchesTotal);
      blockedPolls = blocked > 0 && blocked >= building + matchesTotal - matchesDone ? blockedPolls + 1 : 0;
    }
    throw new Error(
      "The server has the request, but its work is blocked. The host can see why, and retry it.",
    );
  });
}

export async function ownBots(client: Client, slug: string): Promise<Bot[]> {
  const { items } = await client.all<Page<Bot>>("/v1/users/me/bots");
  return items.filter(({ arena, status }) => arena === slug && status !== "withdrawn");
}

export function findOwn<Own extends { name: string; role?: string }>(
  bots: readonly Own[],
  name: string,
  role: string | undefined,
): Own | undefined {
  return bots.find((bot) => nameKeyOf(bot.name) === nameKeyOf(name) && bot.role === (role ?? bot.role));
}

interface Submission {
  name: string;
  role: string;
  source: Source;
  description?: string | undefined;
  note?: string | undefined;
  ifChanged?: boolean | undefined;
  reference?: boolean | undefined;
  owner?: string;
}

/** Sends a version of `existing`, or else of whichever bot the server knows by that name. */
export function send(
  client: Client,
  slug: string,
  { name, role, source, description, note, ifChanged, reference, owner }: Submission,
  existing?: Bot,
): Promise<Accepted> {
  const form = formOf(source, {
    description,
    note: note || undefined,
    ifChanged: ifChanged?.toString(),
    ...(existing ? {} : { name, role, owner, reference: reference?.toString() }),
  });
  return client.post(existing ? `/v1/bots/${existing.id}/versions` : `${arenaPath(slug)}/bots`, form);
}

export function formOf(
  { language, entry, runtime, style, files }: Source,
  more: Record<string, string | undefined>,
): FormData {
  const form = new FormData();
  for (const [field, value] of Object.entries({ language, entry, runtime, style, ...more }))
    if (value !== undefined) form.set(field, value);
  for (const [path, content] of files) form.append("file", new Blob([new Uint8Array(content)]), path);
  return form;
}

/** The id of the bot on the boards that has this name. Any other text is left to the server, which knows the house bots. */
export async function opponentNamed(client: Client, arena: Arena, text: string): Promise<string> {
  const bots = (await readBoards(client, arena)).flatMap(({ items, references }) => [
    ...references,
    ...items,
  ]);
  const ids = bots.flatMap(({ name, botId }) => (name.toLowerCase() === text.toLowerCase() ? botId : []));
  if (ids.length > 1)
    throw new UsageError(`${ids.length} bots have that name. Give one's id: ${ids.join(", ")}.`);
  return ids[0] ?? text;
}

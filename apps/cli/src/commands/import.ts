import { type Arena, type Bot, type Page, Refusal, type Version } from "@hilltop/contract";
import { EXIT, UsageError } from "../exit.ts";
import { type Entry, folderEntries, threadEntries } from "../import/entries.ts";
import { exportedEntries } from "../import/exported.ts";
import { asProblem } from "../local/bots.ts";
import { userPath } from "../local/files.ts";
import { findOwn, ownBots, readBoards, send, waitFor } from "../remote/arena.ts";
import { arenaPath, type Client, connect, type RemoteOptions } from "../remote/client.ts";
import { discoverRole } from "../remote/role.ts";
import {
  count,
  describeBoard,
  describeProblem,
  inline,
  report,
  table,
  withProgress,
} from "../terminal/output.ts";

interface Options extends RemoteOptions {
  arena?: string;
  role?: string;
  language?: string;
  dryRun?: boolean;
  wait: boolean;
}

interface Imported extends Partial<Pick<Version, "status" | "problem" | "language">> {
  name: string;
  role?: string;
  /** What it is to the arena. It is missing if the server would not take the upload. */
  change?: "new" | "edited" | "unchanged";
  id?: string;
  version?: number;
}

const CHANGES = { new: "a new bot", edited: "a new version", unchanged: "unchanged" };

export async function importBots(from: string, options: Options): Promise<void> {
  const client = connect(options);
  const slug = options.arena ?? (await onlyOpenArena(client));
  const arena = await client.get<Arena>(arenaPath(slug));
  const own = await ownBots(client, slug);
  const { entries, skipped } = /^https?:\/\//i.test(from)
    ? await threadEntries(from, client, arena, own, options.language)
    : (exportedEntries(userPath(from), client, arena) ?? folderEntries(from, arena));
  const bots: Imported[] = [];
  await withProgress(async (show) => {
    for (const entry of entries) {
      show(`${bots.length}/${entries.length} bots sent`, bots.length / entries.length);
      bots.push(await importBot(client, arena, entry, own, bots, options));
    }
  });

  const waits = options.wait && !options.dryRun;
  if (waits) {
    await waitFor(client, slug);
    for (const bot of bots.filter(({ id }) => id)) {
      const { status, problem } = await client.get<Version>(`/v1/bots/${bot.id}/versions/${bot.version}`);
      Object.assign(bot, { status, problem });
    }
  }
  const leaderboards = waits ? await readBoards(client, arena) : [];
  const problems = bots.flatMap(({ name, status, problem }) =>
    problem ? [`${inline(name)} is ${status}. ${describeProblem(problem)}`] : [],
  );
  // A bot that is ranked in spite of some faults has been imported well.
  if (bots.some(({ status, problem }) => problem && status !== "ranked" && status !== "playing"))
    process.exitCode = EXIT.botProblem;
  const sent = bots.filter(({ change }) => change && change !== "unchanged").length;
  const unchanged = bots.filter(({ change }) => change === "unchanged").length;
  const plan = bots.flatMap(({ name, language, change }) =>
    change ? [[name, language ?? "", CHANGES[change]]] : [],
  );
  const notes = entries.flatMap(({ name, note }) => (note ? `${name}: ${note}` : []));
  report(options, { bots, skipped, notes, leaderboards }, [
    `${options.dryRun ? "Would send" : "Sent"} ${sent} of ${count(bots.length, "bot")} to ${arena.title}.${unchanged > 0 ? ` Unchanged: ${unchanged}.` : ""}`,
    options.dryRun ? table([["Bot", "Language", "As"], ...plan]) : "",
    ...leaderboards.map(describeBoard),
    problems.join("\n"),
    notes.map(inline).join("\n"),
    skipped
      .map(({ name, link, reason }) => inline(`Skipped ${name ? `${name}, ` : ""}${link}. ${reason}`))
      .join("\n"),
  ]);
}

async function onlyOpenArena(client: Client): Promise<string> {
  const { items } = await client.get<Page<Arena>>("/v1/arenas?limit=1000");
  const [only, ...others] = items.filter(({ closed }) => !closed).map(({ slug }) => slug);
  if (!only) throw new Error("The server has no open arena.");
  if (others.length > 0) throw new UsageError(`Choose one of ${[only, ...others].join(", ")} with --arena.`);
  return only;
}

async function importBot(
  client: Client,
  arena: Arena,
  entry: Entry,
  own: Bot[],
  done: Imported[],
  options: Options,
): Promise<Imported> {
  let { name } = entry;
  try {
    const source = await entry.read();
    const role = options.role?.toLowerCase() ?? entry.role ?? (await discoverRole(arena, name, source));
    if (typeof role !== "string") return { ...role, status: "rejected" };
    const owner = options.dryRun ? undefined : await entry.findOwner?.();
    const { description } = entry;
    if (owner) {
      const sent = await send(client, arena.slug, {
        name,
        role,
        source,
        description,
        owner,
        ifChanged: true,
      });
      const change = sent.unchanged ? "unchanged" : sent.version > 1 ? "edited" : "new";
      return { name, role, language: source.language, problem: null, change, ...sent };
    }
    // Two entries may have one name, and the server would then take them for one bot.
    let earlier: Bot | undefined;
    for (let number = 2; ; number++) {
      earlier = entry.findEarlier(own, name, role);
      if (!findOwn(done, name, role) && (earlier || !findOwn(own, name, role))) break;
      name = `${entry.name.slice(0, 70)} ${number}`;
    }
    const known = { name, role, language: source.language, problem: null };
    if (earlier && (await entry.isUnchanged?.(earlier, source)))
      return {
        ...known,
        change: "unchanged",
        id: earlier.id,
        version: earlier.version,
        status: earlier.status,
      };
    const accepted =
      !options.dryRun && (await send(client, arena.slug, { name, role, source, description }, earlier));
    return { ...known, change: earlier ? "edited" : "new", ...accepted };
  } catch (error) {
    // These aren't about the bot, and would only happen to the next one too.
    if (error instanceof Refusal && (error.status >= 500 || [401, 429].includes(error.status))) throw error;
    return { ...asProblem(name, error), status: "rejected" };
  }
}

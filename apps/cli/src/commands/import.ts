import { type Arena, type Bot, type Page, Refusal, type Version } from "@hilltop/contract";
import { EXIT, UsageError } from "../exit.ts";
import { asProblem } from "../local/bots.ts";
import { type FoundBot, findBots, readSource, userPath } from "../local/files.ts";
import { findOwn, ownBots, readBoards, send, waitFor } from "../remote/arena.ts";
import { arenaPath, type Client, connect, type RemoteOptions } from "../remote/client.ts";
import { discoverRole } from "../remote/role.ts";
import { count, describeBoard, describeProblem, inline, report, withProgress } from "../terminal/output.ts";

interface Options extends RemoteOptions {
  arena?: string;
  wait: boolean;
}

interface Imported extends Pick<Version, "status" | "problem"> {
  name: string;
  role?: string;
  /** The bot's id, which is missing if the server never took the upload. */
  id?: string;
  version?: number;
}

export async function importBots(folder: string, options: Options): Promise<void> {
  const client = connect(options);
  const slug = options.arena ?? (await onlyOpenArena(client));
  const arena = await client.get<Arena>(arenaPath(slug));
  const found = findBots(userPath(folder), arena.roles);
  const own = await ownBots(client, slug);
  const bots: Imported[] = [];
  await withProgress(async (show) => {
    for (const bot of found) {
      show(`${bots.length}/${found.length} bots sent`, bots.length / found.length);
      bots.push(await importBot(client, arena, bot, own));
    }
  });

  if (options.wait) {
    await waitFor(client, slug);
    for (const bot of bots.filter(({ id }) => id)) {
      const { status, problem } = await client.get<Version>(`/v1/bots/${bot.id}/versions/${bot.version}`);
      Object.assign(bot, { status, problem });
    }
  }
  const leaderboards = options.wait ? await readBoards(client, arena) : [];
  const problems = bots.flatMap(({ name, status, problem }) =>
    problem ? [`${inline(name)} is ${status}. ${describeProblem(problem)}`] : [],
  );
  // A bot that is ranked in spite of some faults has been imported well.
  if (bots.some(({ status, problem }) => problem && status !== "ranked" && status !== "playing"))
    process.exitCode = EXIT.botProblem;
  report(options, { bots, leaderboards }, [
    `Sent ${bots.filter(({ id }) => id).length} of ${count(bots.length, "bot")} to ${arena.title}.`,
    ...leaderboards.map(describeBoard),
    problems.join("\n"),
  ]);
}

async function onlyOpenArena(client: Client): Promise<string> {
  const { items } = await client.get<Page<Arena>>("/v1/arenas?limit=1000");
  const [only, ...others] = items.filter(({ closed }) => !closed).map(({ slug }) => slug);
  if (!only) throw new Error("The server has no open arena.");
  if (others.length > 0) throw new UsageError(`Choose one of ${[only, ...others].join(", ")} with --arena.`);
  return only;
}

async function importBot(client: Client, arena: Arena, found: FoundBot, own: Bot[]): Promise<Imported> {
  const { name } = found;
  try {
    const source = await readSource(found.path);
    const role = found.role ?? (await discoverRole(arena, name, source));
    if (typeof role !== "string") return { ...role, status: "rejected" };
    const accepted = await send(client, arena.slug, { name, role, source }, findOwn(own, name, role));
    return { name, role, ...accepted, problem: null };
  } catch (error) {
    // These aren't about the bot, and would only happen to the next one too.
    if (error instanceof Refusal && (error.status >= 500 || [401, 429].includes(error.status))) throw error;
    return { ...asProblem(name, error), status: "rejected" };
  }
}

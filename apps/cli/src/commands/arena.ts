// What a host does to an arena as a whole.
import { readFileSync, writeFileSync } from "node:fs";
import { type Arena, type Page, Settings, type StaffAction } from "@hilltop/contract";
import { plainDetails } from "@hilltop/contract/plain-values";
import { decodeSource } from "@hilltop/upload";
import { UsageError } from "../exit.ts";
import { userPath } from "../local/files.ts";
import { arenaPath, connect, type RemoteOptions } from "../remote/client.ts";
import { warnOf } from "../remote/proposals.ts";
import { report, table } from "../terminal/output.ts";
import { ask } from "../terminal/prompt.ts";

interface Options extends RemoteOptions {
  game?: string;
  title?: string;
  description?: string;
  from?: string[];
  top?: number;
  skip?: number;
  set?: [name: string, text: string][];
}

/** Creates the arena if a game or an earlier arena is named, changes it if there is something to set, and shows it. */
export async function arena(slug: string, options: Options): Promise<void> {
  const { game, title, top, skip, set = [] } = options;
  const client = connect(options);
  const settings = Object.fromEntries(set.map(([name, text]) => [name, settingOf(name, text)]));
  const description = options.description && decodeSource(readFileSync(userPath(options.description)));
  const [changes, from] = [
    { title, description, settings },
    options.from?.map((arena) => ({ arena, top, skip })),
  ];
  if (!from && (top || skip)) throw new UsageError("--top and --skip need --from.");
  let shown: Arena;
  if (game || from) shown = await client.post("/v1/arenas", { slug, game, from, ...changes });
  else if (title || options.description || set.length > 0) {
    await warnOf(client, slug, { arena: changes });
    shown = await client.write("PATCH", arenaPath(slug), changes);
  } else shown = await client.get(arenaPath(slug));
  const rows = Object.entries(shown.settings).map(([name, value]) => [
    name,
    JSON.stringify(value).slice(0, 100),
  ]);
  report(options, shown, [
    `${shown.title}: ${client.url}/arenas/${shown.slug}`,
    table([["Setting", "Value"], ...rows]),
    shown.needsRerun ? `Some settings take effect only with: hilltop rerun ${shown.slug}` : "",
  ]);
}

/** A value is JSON or else text, and a time may be `now`. */
function settingOf(name: string, text: string): unknown {
  if (!(name in Settings.shape))
    throw new UsageError(
      `There is no setting "${name}". Choose from ${Object.keys(Settings.shape).join(", ")}.`,
    );
  if (name.endsWith("At")) return timeOf(text);
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** A date alone could mean the day's start or its end, so a time is needed. Without a zone it is this machine's. */
export function timeOf(text: string): string | null {
  if (text === "null" || text === "none") return null;
  const time = text === "now" ? new Date() : new Date(text);
  if (Number.isNaN(time.getTime()) || !/^now$|^\d{4}-\d\d-\d\d[T ]\d\d:\d\d/.test(text))
    throw new UsageError(`"${text}" is not a time such as 2027-01-31T17:00, now or none.`);
  return time.toISOString();
}

export async function reveal(slug: string, options: RemoteOptions): Promise<void> {
  const revealed = await connect(options).post<Arena>(`${arenaPath(slug)}/reveal`, {});
  report(options, revealed, [
    revealed.holdsRounds
      ? `Everyone now sees one more round of ${revealed.title}.`
      : `Everyone now sees the ${revealed.final ? "final" : "latest"} results of ${revealed.title}.`,
  ]);
}

export async function exportArena(
  slug: string,
  file: string,
  options: RemoteOptions & { gradebook?: boolean },
): Promise<void> {
  const [, format] = /\.(csv|zip)$/i.exec(file) ?? [];
  if (!format || (options.gradebook && /zip/i.test(format)))
    throw new UsageError("Name a .csv file for the grades, or a .zip for the sources.");
  writeFileSync(
    userPath(file),
    await connect(options).bytes(
      `${arenaPath(slug)}/export?format=${options.gradebook ? "gradebook" : format.toLowerCase()}`,
    ),
    { mode: 0o600 },
  );
  report(options, { file: userPath(file) }, [`Wrote ${file}.`]);
}

export async function log(slug: string, options: RemoteOptions): Promise<void> {
  const { items } = await connect(options).all<Page<StaffAction>>(`${arenaPath(slug)}/log`);
  const rows = items.map(({ at, by, action, about, details }) => [
    new Date(at).toLocaleString("sv"),
    by,
    action,
    about ?? "",
    plainDetails(details).slice(0, 100),
  ]);
  report(options, { items }, [table([["When", "Who", "What", "About", "Details"], ...rows])]);
}

/** What was given with --confirm, or else what is typed on the terminal. */
export async function confirmed(name: string, given: string | undefined, warning: string): Promise<void> {
  if (given === undefined && !process.stdin.isTTY)
    throw new UsageError(`${warning} To go ahead, add --confirm with "${name}".`);
  if ((given ?? (await ask(`${warning} Type "${name}" to go ahead: `))) !== name)
    throw new UsageError(`That is not "${name}", so nothing was done.`);
}

export async function deleteArena(
  slug: string,
  options: RemoteOptions & { confirm?: string },
): Promise<void> {
  const client = connect(options);
  await confirmed(slug, options.confirm, "Its bots, sources, matches and leaderboards go for good.");
  await client.delete(`${arenaPath(slug)}?${new URLSearchParams({ confirm: slug })}`);
  report(options, { deleted: slug }, [`Deleted ${slug}.`]);
}

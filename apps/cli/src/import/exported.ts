// The bots in a zip that `hilltop export` has written, or in the folder that it was unpacked to.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  type Arena,
  ExportedBots,
  type Member,
  nameKeyOf,
  type Page,
  Refusal,
  type User,
} from "@hilltop/contract";
import { decodeSource, parseUpload } from "@hilltop/upload";
import { unzipSync } from "fflate";
import { z } from "zod";
import { UsageError } from "../exit.ts";
import { readSource, statOf } from "../local/files.ts";
import { findOwn } from "../remote/arena.ts";
import { arenaPath, type Client } from "../remote/client.ts";
import type { Entries, Entry } from "./entries.ts";

const LIST = "bots.json";

/** Undefined for a folder that is no export. */
export function exportedEntries(path: string, client: Client, arena: Arena): Entries | undefined {
  const zip = /\.zip$/i.test(path) && statOf(path)?.isFile() ? unzipSync(readFileSync(path)) : undefined;
  if (zip && !zip[LIST])
    throw new UsageError(`${path} has no ${LIST}, so it is no export. Unpack it, and import the folder.`);
  if (!zip && !(statOf(path)?.isDirectory() && statOf(join(path, LIST)))) return undefined;
  const { data, error } = ExportedBots.safeParse(
    JSON.parse(decodeSource(zip?.[LIST] ?? readFileSync(join(path, LIST)))),
  );
  if (error)
    throw new UsageError(`${LIST} is not as \`hilltop export\` writes it: ${z.prettifyError(error)}`);

  const entries = data.map(({ folder, name, role, description, owner, team, ...given }): Entry => {
    const start = { ...given, sourceMb: arena.settings.sourceMb };
    const files = Object.entries(zip ?? {}).flatMap(([file, content]) =>
      file.startsWith(`${folder}/`)
        ? { path: file.slice(folder.length + 1), content: Buffer.from(content) }
        : [],
    );
    const entry: Entry = {
      ...{ name, role, description, findEarlier: findOwn },
      read: () => (zip ? parseUpload({ files, ...start }) : readSource(join(path, folder), start)),
      async findOwner() {
        const id = owner && (await memberFor(client, arena, owner, team));
        if (owner && !id) {
          entry.note = `It is yours, since ${owner.name} is no member. Add them, withdraw it, and import again.`;
          entry.description = [description, `By ${team ?? owner.name}.`].filter(Boolean).join("\n\n");
        }
        return id ?? undefined;
      },
    };
    return entry;
  });
  return { entries, skipped: [] };
}

/**
 * Makes the author a member, and gives their id. On another server the admin makes them an account. An outsider who merely has
 * their name gets nothing, since that would hand over the source.
 */
async function memberFor(
  client: Client,
  { slug }: Arena,
  { id, name }: Pick<User, "id" | "name">,
  team: string | null,
): Promise<string | undefined> {
  const { items } = await client.all<Page<Member>>(`${arenaPath(slug)}/members`);
  const known =
    items.find(({ userId }) => userId === id) ??
    items.find((each) => nameKeyOf(each.name) === nameKeyOf(name));
  if (known) return known.userId;
  const admit = async (userId: string) =>
    (await client.write<Member>("PUT", `${arenaPath(slug)}/members/${userId}`, { team })).userId;
  const unlessRefused = (error: unknown) =>
    error instanceof Refusal && error.status < 429 ? undefined : Promise.reject(error);
  const admitted = await admit(id).catch(unlessRefused);
  if (admitted || !(await client.get<User>("/v1/users/me")).admin) return admitted;
  return client.post<User>("/v1/users", { name }).then((made) => admit(made.id), unlessRefused);
}

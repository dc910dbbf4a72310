// Where `hilltop import` gets its bots from: a folder, an export, or the answers to a question.
import { isDeepStrictEqual } from "node:util";
import type { Arena, Bot, VersionWithFiles } from "@hilltop/contract";
import { languageNamed, type Source } from "@hilltop/sandbox";
import { parseUpload } from "@hilltop/upload";
import { UsageError } from "../exit.ts";
import { findBots, readSource, userPath } from "../local/files.ts";
import { findOwn } from "../remote/arena.ts";
import type { Client } from "../remote/client.ts";
import { readAnswer } from "./answer.ts";
import { readAnswers } from "./stack-exchange.ts";

export interface Entry {
  name: string;
  role?: string | undefined;
  description?: string | undefined;
  /** Something about it that the host should check. */
  note?: string | undefined;
  /** Rejects with a `Refusal` if no server would take it. */
  read(): Promise<Source>;
  /** The id of the member whose bot it is to be. By default it is the importer's. */
  findOwner?(): Promise<string | undefined>;
  /** The bot that an earlier import made of it. */
  findEarlier(own: readonly Bot[], name: string, role: string): Bot | undefined;
  /** Whether that bot has this source already. By default it gets a new version anyway. */
  isUnchanged?(earlier: Bot, source: Source): Promise<boolean>;
}

export interface Entries {
  entries: Entry[];
  skipped: { name?: string; link: string; reason: string }[];
}

export function folderEntries(folder: string, arena: Arena): Entries {
  const entries = findBots(userPath(folder), arena.roles).map(
    ({ path, name, role }): Entry => ({
      name,
      role,
      read: () => readSource(path),
      findEarlier: findOwn,
    }),
  );
  return { entries, skipped: [] };
}

export async function threadEntries(
  question: string,
  client: Client,
  arena: Arena,
  imported: readonly Bot[],
  language?: string,
): Promise<Entries> {
  if (language && !languageNamed(language)) throw new UsageError(`There is no language "${language}".`);
  const { languages, sourceMb } = arena.settings;
  const usual = language ?? (languages?.length === 1 ? languages[0] : undefined);
  const isUnchanged = async ({ id, version }: Bot, source: Source): Promise<boolean> => {
    const { files = {} } = await client.get<VersionWithFiles>(`/v1/bots/${id}/versions/${version}`);
    return isDeepStrictEqual(
      Object.values(files),
      [...source.files.values()].map((bytes) => Buffer.from(bytes).toString()),
    );
  };

  const found: Entries = { entries: [], skipped: [] };
  const answers = await readAnswers(question);
  for (const answer of answers) {
    const posted = readAnswer(answer, usual);
    if ("reason" in posted) {
      found.skipped.push({ ...posted, link: answer.link });
      continue;
    }
    found.entries.push({
      name: posted.name,
      description: posted.credit,
      note:
        posted.otherBlocks > 0
          ? `${answer.link} has more blocks of code. Only the longest is sent.`
          : undefined,
      read: () =>
        parseUpload({
          files: [{ path: "bot", content: Buffer.from(posted.code) }],
          language: posted.language,
          sourceMb,
        }),
      // An edit may change the heading, and two answers may have the same one, so a bot is known by its answer's address.
      findEarlier: (own) => own.find(({ description }) => description?.endsWith(` ${answer.link}`)),
      isUnchanged,
    });
  }
  if (found.entries.length + found.skipped.length === 0)
    throw new Error(`${question} has no answers, or doesn't exist.`);
  for (const { name, description } of imported) {
    const [, link] = /From (https:\/\/\S+\/a\/\d+)$/.exec(description ?? "") ?? [];
    if (link && !answers.some((answer) => answer.link === link))
      found.skipped.push({
        name,
        link,
        reason: "Its answer is deleted, or in another thread. The bot plays on until you withdraw it.",
      });
  }
  return found;
}

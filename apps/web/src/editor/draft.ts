import type { Starter, VersionWithFiles } from "@hilltop/contract";
import { request } from "../api.ts";

/** What is in the editor. It is kept in the browser, so that a reload or signing up loses nothing. */
export interface Draft {
  role: string;
  language: string;
  /** The entry file. It is unset for a starter, where the server can tell which it is. */
  entry?: string | undefined;
  files: Record<string, string>;
  /** The files that aren't text, in base64. */
  binaryFiles?: Record<string, string> | undefined;
  /** The version of the bot that it began from. */
  base?: number | undefined;
}

export const pathsOf = ({ files, binaryFiles = {} }: Draft): string[] => [
  ...Object.keys(files),
  ...Object.keys(binaryFiles),
];

export const haveSameFiles = (a: Pick<Draft, "files">, b: Pick<Draft, "files">): boolean =>
  JSON.stringify(a.files) === JSON.stringify(b.files);

export function formOf(
  { language, entry, files, binaryFiles = {} }: Draft,
  fields: Record<string, string | undefined>,
): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries({ language, entry, ...fields }))
    if (value !== undefined) form.append(name, value);
  for (const [path, text] of Object.entries(files)) form.append("file", new Blob([text]), path);
  for (const [path, base64] of Object.entries(binaryFiles)) {
    form.append("file", new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]), path);
  }
  return form;
}

/** The server unpacks and decodes them, so the editor shows just what a submission would store. They join `draft`, if there is one. */
export function readFiles(
  files: readonly File[],
  { entry, draft }: { entry?: string | undefined; draft?: Draft | undefined },
  slug: string,
): Promise<Pick<VersionWithFiles, "language" | "entry" | "binaryFiles"> & Pick<Draft, "files">> {
  const others = (all: Draft["binaryFiles"] = {}) =>
    Object.fromEntries(Object.entries(all).filter(([path]) => !files.some(({ name }) => name === path)));
  const form = draft
    ? formOf({ ...draft, files: others(draft.files), binaryFiles: others(draft.binaryFiles) }, {})
    : new FormData();
  const [only, second] = draft ? pathsOf(draft) : [];
  const start = entry ?? draft?.entry ?? (second ? undefined : only);
  if (start) form.set("entry", start);
  for (const file of files) form.append("file", file, file.name);
  return request("POST", `/uploads/preview?slug=${slug}`, form);
}

export function starterFor(starters: Starter[], role: string, language: string): Draft {
  const starter = starters.find((each) => each.role === role && each.language === language);
  return { role, language, files: starter?.files ?? { "bot.js": "" } };
}

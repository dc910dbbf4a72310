import { posix } from "node:path";
import { LIMITS, Refusal } from "@hilltop/contract";
import { type Language, languageNamed, languageOfPath, languages, type Source } from "@hilltop/sandbox";
import { inferStart } from "./entry.ts";
import { commonFolder, isJunk, parsePath } from "./paths.ts";
import { decodeSource } from "./text.ts";
import { isZip, type UploadedFile, unzip } from "./zip.ts";

export interface Upload {
  files: readonly UploadedFile[];
  /** The language's name, as the entrant wrote it. */
  language?: string | undefined;
  entry?: string | undefined;
}

/** ELF and Mach-O: the game engine that comes in a starter kit, or the entrant's own build. */
const EXECUTABLE = /^(7f454c46|cffaedfe|cafebabe)$/;

const magicOf = (content: Uint8Array): string => Buffer.from(content.subarray(0, 4)).toString("hex");

/** Turns files as people send them into a clean source, or refuses them with the cause. */
export async function parseUpload(upload: Upload): Promise<Source> {
  const language = upload.language === undefined ? undefined : requireLanguage(upload.language);
  const all = await unpack(upload.files);
  const folder = commonFolder(all.map(({ path }) => path));
  const [only] = all.length === 1 ? all : [];
  const named = only
    ? [{ ...only, path: nameAlone(only, folder, language) }]
    : all.map((file) => ({ ...file, path: file.path.slice(folder.length) }));
  requireSize(named, 4);
  const files = toMap(named.map(clean));
  requireSize(
    [...files].map(([path, content]) => ({ path, content })),
    1,
  );

  const path = upload.entry === undefined || only ? undefined : parsePath(upload.entry);
  const entry = path && !files.has(path) && path.startsWith(folder) ? path.slice(folder.length) : path;
  return { ...inferStart(files, { language: language?.id, entry }), files };
}

function requireLanguage(name: string): Language {
  const language = languageNamed(name);
  if (language) return language;
  throw new Refusal(
    400,
    `language: "${name}" is not one of ${languages.map(({ id }) => id).join(", ")}.`,
    "language",
  );
}

async function unpack(given: readonly UploadedFile[]): Promise<UploadedFile[]> {
  const zip = given.length === 1 ? given.find(isZip) : undefined;
  const files = zip
    ? await unzip(zip)
    : given.map(({ path, content }) => ({ path: parsePath(path), content }));
  const kept = files.filter(({ path, content }) => !isJunk(path) && !EXECUTABLE.test(magicOf(content)));
  if (kept.length === 0) {
    throw new Refusal(
      400,
      "The upload has no source file. Hidden files and compiled ones, such as .class and .jar, don't count.",
      "files",
    );
  }
  return kept;
}

/** One file is the bot whatever it is called, and its name gets the extension that its language expects. */
function nameAlone({ path, content }: UploadedFile, folder: string, stated: Language | undefined): string {
  const name = path.slice(folder.length).replace(/(?<=\.\w+)\.txt$/i, "");
  const language =
    stated ?? languages.find(({ magic }) => magic === magicOf(content)) ?? languageOfPath(name);
  if (!language) return name;
  const stem = name.replace(/\.[^.]*$/, "");
  return languageOfPath(name) === language
    ? stem + name.slice(stem.length).toLowerCase()
    : stem + language.extensions[0];
}

function clean(file: UploadedFile): UploadedFile {
  const extension = posix.extname(file.path).toLowerCase();
  const language =
    languageOfPath(file.path) ??
    languages.find(({ otherExtensions }) => otherExtensions?.includes(extension));
  if (!language || language.magic) return file;
  const text = decodeSource(file.content);
  return { path: file.path, content: Buffer.from(language.tidy?.(text) ?? text) };
}

/** Before decoding, a character may still take up to `bytesPerCharacter`. */
function requireSize(files: readonly UploadedFile[], bytesPerCharacter: number): void {
  if (files.length > LIMITS.sourceFiles) {
    throw new Refusal(
      413,
      `The upload has ${files.length} files, and may have ${LIMITS.sourceFiles}.`,
      "files",
    );
  }
  const bytesOf = (isBinary: boolean): number =>
    files.reduce(
      (sum, { path, content }) => sum + (isBinary === !!languageOfPath(path)?.magic ? content.length : 0),
      0,
    );
  if (bytesOf(false) > LIMITS.sourceBytes * bytesPerCharacter) {
    throw new Refusal(
      413,
      `The source has ${bytesOf(false)} bytes, and may have ${LIMITS.sourceBytes} (1 MB).`,
      "source",
    );
  }
  if (bytesOf(true) > LIMITS.uploadBytes) {
    throw new Refusal(
      413,
      `The binary has ${bytesOf(true)} bytes, and may have ${LIMITS.uploadBytes}.`,
      "file",
    );
  }
}

function toMap(files: readonly UploadedFile[]): Map<string, Uint8Array> {
  const map = new Map<string, Uint8Array>();
  for (const { path, content } of files) {
    if (map.has(path) || files.some((other) => other.path.startsWith(`${path}/`))) {
      throw new Refusal(400, `The upload has two things at the path ${path}.`, "files");
    }
    map.set(path, content);
  }
  return map;
}

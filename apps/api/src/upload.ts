import { LANGUAGE_IDS, LIMITS, type NewVersion, parseLanguage, Refusal } from "@hilltop/contract";
import type { Source } from "@hilltop/sandbox";

const ENTRY_NAMES = ["bot", "mybot", "main", "index"];

export function sourceOf({ language: name, source, files, entry }: NewVersion): Source {
  const language = name === undefined ? undefined : parseLanguage(name);
  if (!language) throw new Refusal(400, `language: must be one of ${LANGUAGE_IDS.join(", ")}.`, "language");
  if ((source === undefined) === (files === undefined)) {
    throw new Refusal(400, "Send either `source` or `files`.", "source");
  }
  const extension = language === "typescript" ? ".ts" : ".js";
  const texts = Object.entries(files ?? { [`bot${extension}`]: source as string });
  if (texts.length > LIMITS.sourceFiles)
    throw new Refusal(413, `A bot may have ${LIMITS.sourceFiles} files.`, "files");
  for (const [path] of texts) {
    if (path.length > 200 || !/^(?!.*(^|\/)\.\.?(\/|$))[\w.-]+(\/[\w.-]+)*$/.test(path)) {
      throw new Refusal(
        400,
        `files: ${JSON.stringify(path)} is not a path inside the bot's folder.`,
        "files",
      );
    }
  }
  const contents = new Map(texts.map(([path, text]) => [path, Buffer.from(text)]));
  const bytes = contents.values().reduce((sum, content) => sum + content.length, 0);
  if (bytes > LIMITS.sourceBytes) {
    throw new Refusal(
      413,
      `The source has ${bytes} bytes, and may have ${LIMITS.sourceBytes} (1 MB).`,
      "source",
    );
  }
  const paths = [...contents.keys()];
  const named = paths.filter((path) => ENTRY_NAMES.some((stem) => path.toLowerCase() === stem + extension));
  const candidates = entry ? paths.filter((path) => path === entry) : paths.length === 1 ? paths : named;
  if (!candidates[0] || candidates[1])
    throw new Refusal(400, `entry: must be one of ${paths.join(", ")}.`, "entry");
  return { language, entry: candidates[0], files: contents };
}

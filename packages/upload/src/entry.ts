import { posix } from "node:path";
import { Refusal } from "@hilltop/contract";
import { type Language, type LanguageId, languageOfPath, languages } from "@hilltop/sandbox";

const MAX_NAMED = 10;

export interface Start {
  language: LanguageId;
  entry: string;
}

/** Fills in whichever of the language and the entry file the entrant left out. */
export function inferStart(files: ReadonlyMap<string, Uint8Array>, given: Partial<Start>): Start {
  const paths = [...files.keys()];
  if (given.entry !== undefined && !files.has(given.entry)) {
    throw new Refusal(400, `entry: ${given.entry} is not in the upload, which has ${list(paths)}.`, "entry");
  }
  if (given.entry !== undefined && given.language) return { language: given.language, entry: given.entry };

  const candidates = (given.entry === undefined ? paths : [given.entry]).flatMap((entry) => {
    const language = languageOfPath(entry);
    if (!language || (given.language && given.language !== language.id)) return [];
    return [
      { language: language.id, entry, merit: meritOf(entry, language, files.get(entry) as Uint8Array) },
    ];
  });
  const top = Math.max(...candidates.map(({ merit }) => merit));
  const [best, ...equals] = candidates.filter(({ merit }) => merit === top);
  if (!best) {
    const wanted = languages.flatMap(({ id, extensions }) =>
      (given.language ?? id) === id ? extensions[0] : [],
    );
    const message = `No source file (${wanted.join(", ")}) is among ${list(paths)}. Rename it, or give its \`language\`.`;
    throw new Refusal(400, message, "language");
  }
  if (equals.length > 0) {
    const names = list([best, ...equals].map(({ entry }) => entry));
    throw new Refusal(400, `The entry file could be any of ${names}. Name one as \`entry\`.`, "entry");
  }
  return { language: best.language, entry: best.entry };
}

/** Each sign outweighs all those after it. `MyBot` is the name in the starter kits of the classic contests. */
function meritOf(path: string, { entryPattern }: Language, content: Uint8Array): number {
  const { name, dir } = posix.parse(path.toLowerCase());
  const signs = [
    name === "mybot",
    entryPattern.test(Buffer.from(content).toString()),
    /^(bot|main|index)$/.test(name),
    dir === "",
  ];
  return signs.reduce((merit, holds) => 2 * merit + Number(holds), 0);
}

function list(paths: readonly string[]): string {
  const more = paths.length > MAX_NAMED ? ` and ${paths.length - MAX_NAMED} more` : "";
  return paths.slice(0, MAX_NAMED).join(", ") + more;
}

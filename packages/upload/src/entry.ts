import { posix } from "node:path";
import { type LanguageId, Refusal } from "@hilltop/contract";

interface Traits {
  /** The usual one first. */
  extensions: string[];
  /** What the text of an entry file tends to have. */
  start: RegExp;
}

const SCRIPT = /\btakeTurn\b|\bprocess\.stdin\b/;
const MAIN = /\bmain\s*\(/;

const LANGUAGES: Record<LanguageId, Traits> = {
  javascript: { extensions: [".js", ".mjs", ".cjs"], start: SCRIPT },
  typescript: { extensions: [".ts", ".mts", ".cts"], start: SCRIPT },
  python: { extensions: [".py", ".py3"], start: /\btake_turn\b|__main__/ },
  lua: { extensions: [".lua"], start: /\btake_turn\b|\bio\.(read|lines)\b/ },
  java: { extensions: [".java"], start: /\bvoid\s+main\s*\(|\btakeTurn\s*\([^()]{0,200}\)[^;{}()]{0,200}\{/ },
  c: { extensions: [".c"], start: MAIN },
  cpp: { extensions: [".cpp", ".cc", ".cxx", ".c++"], start: MAIN },
  rust: { extensions: [".rs"], start: MAIN },
  wasm: { extensions: [".wasm"], start: /^/ },
};

const MAX_NAMED = 10;

export function extensionOf(language: LanguageId): string {
  return LANGUAGES[language].extensions[0] as string;
}

export function languageOfPath(path: string): LanguageId | undefined {
  if (path.endsWith(".d.ts")) return undefined;
  const extension = posix.extname(path).toLowerCase();
  return (Object.keys(LANGUAGES) as LanguageId[]).find((id) => LANGUAGES[id].extensions.includes(extension));
}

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
    if (!language || (given.language && given.language !== language)) return [];
    return [{ language, entry, merit: meritOf(entry, LANGUAGES[language], files.get(entry) as Uint8Array) }];
  });
  const top = Math.max(...candidates.map(({ merit }) => merit));
  const [best, ...equals] = candidates.filter(({ merit }) => merit === top);
  if (!best) {
    const wanted = (given.language ? [given.language] : (Object.keys(LANGUAGES) as LanguageId[])).map(
      extensionOf,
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
function meritOf(path: string, { start }: Traits, content: Uint8Array): number {
  const { name, dir } = posix.parse(path.toLowerCase());
  const signs = [
    name === "mybot",
    start.test(Buffer.from(content).toString()),
    /^(bot|main|index)$/.test(name),
    dir === "",
  ];
  return signs.reduce((merit, holds) => 2 * merit + Number(holds), 0);
}

function list(paths: readonly string[]): string {
  const more = paths.length > MAX_NAMED ? ` and ${paths.length - MAX_NAMED} more` : "";
  return paths.slice(0, MAX_NAMED).join(", ") + more;
}

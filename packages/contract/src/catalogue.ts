import { z } from "zod";

export const Format = z.enum(["round-robin", "ladder", "solo"]);
export const Direction = z.enum(["higher", "lower"]);

export const GameInfo = z
  .object({
    id: z.string(),
    title: z.string(),
    summary: z.string(),
    rulesVersion: z.int(),
    format: Format,
    roles: z.array(z.string()),
    better: z.record(z.string(), Direction).describe("By role."),
    defaults: z.record(z.string(), z.unknown()),
    houseBots: z.array(z.object({ name: z.string(), role: z.string(), description: z.string() })),
  })
  .meta({ id: "Game" });
export type GameInfo = z.infer<typeof GameInfo>;

/** The other names that people use for each language. */
const SHORT_NAMES = {
  javascript: ["js", "node", "nodejs", "node.js"],
  typescript: ["ts"],
  python: ["py", "python3", "py3"],
  lua: [],
  java: [],
  c: [],
  cpp: ["c++", "cxx", "cc"],
  rust: ["rs"],
  wasm: ["webassembly", "wasi"],
} as const;

export type LanguageId = keyof typeof SHORT_NAMES;
export const LANGUAGE_IDS = Object.keys(SHORT_NAMES) as LanguageId[];

export function parseLanguage(text: string): LanguageId | undefined {
  const name = text.trim().toLowerCase();
  return LANGUAGE_IDS.find((id) => id === name || SHORT_NAMES[id].some((short) => short === name));
}

export const Language = z
  .object({ id: z.enum(LANGUAGE_IDS), available: z.boolean(), hint: z.string().nullable() })
  .meta({ id: "Language" });
export type Language = z.infer<typeof Language>;

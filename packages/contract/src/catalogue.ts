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
    languages: z.array(z.string()).describe("Those that the game takes, whether or not a worker has them."),
    fatalFaults: z.array(z.string()).describe("The kinds of fault that can disqualify."),
    defaults: z.record(z.string(), z.unknown()),
    houseBots: z.array(z.object({ name: z.string(), role: z.string(), description: z.string() })),
  })
  .meta({ id: "Game" });
export type GameInfo = z.infer<typeof GameInfo>;

export const GameDetail = GameInfo.extend({
  rules: z.string().describe("In Markdown."),
  drawing: z.string().nullable().describe("The path of the module that draws its replays."),
});
export type GameDetail = z.infer<typeof GameDetail>;

export const Starter = z.object({
  language: z.string(),
  role: z.string(),
  files: z.record(z.string(), z.string()),
});
export type Starter = z.infer<typeof Starter>;

export const ServerInfo = z.object({ signup: z.enum(["open", "invite"]), time: z.iso.datetime() });
export type ServerInfo = z.infer<typeof ServerInfo>;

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

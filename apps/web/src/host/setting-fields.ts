// An arena's settings and its game's options, described as the fields of a form.
import type { GameInfo, Settings } from "@hilltop/contract";
import type { ComponentProps } from "react";
import { fromLocalTime, localTime } from "../format.ts";
import { nameOf } from "../plain-words.ts";

export interface SettingField {
  /** A setting's name, or `options.` and an option's, or `title`. */
  path: string;
  label?: string | undefined;
  hint?: string | undefined;
  /** For a drop-down list: each value, with its name for people. */
  choices?: [value: unknown, name: string][];
  input?: ComponentProps<"input">;
  isLong?: boolean;
  write(value: unknown): string;
  read(text: string): unknown;
}

type Kind = Omit<SettingField, "path" | "hint">;

const numberKind = (input: SettingField["input"]): Kind => ({
  input: { type: "number", ...input },
  write: (value) => `${value ?? ""}`,
  read: (text) => (text === "" ? null : Number(text)),
});

const choiceKind = (choices: [unknown, string][]): Kind => ({
  choices,
  write: (value) => JSON.stringify(value ?? null),
  read: JSON.parse,
});

const jsonKind = (name: string): Kind => ({
  write: (value) => JSON.stringify(value) ?? "",
  read(text) {
    try {
      return text.trim() === "" ? null : JSON.parse(text);
    } catch (error) {
      throw new Error(`${nameOf(name)} is not valid JSON: ${(error as Error).message}`);
    }
  },
});

const TEXT: Kind = { write: (value) => `${value ?? ""}`, read: (text) => text || null };
const WHOLE = numberKind({ min: 1, required: true });
const WHOLE_OR_NONE = numberKind({ min: 1 });
const TIME: Kind = {
  input: { type: "datetime-local" },
  write: (value) => localTime(value as string | null),
  read: fromLocalTime,
};

const RANKING_NAMES = {
  mean: "Mean score",
  wins: "Share of wins",
  beaten: "Opponents beaten",
  rating: "Rating",
  place: "Place",
};

export const WORD_FIELDS: SettingField[] = [
  { path: "title", ...TEXT, input: { required: true, maxLength: 120 } },
  { path: "description", ...TEXT, read: String },
];

const REVEALS: SettingField = {
  path: "revealsRounds",
  ...choiceKind([
    [false, "Shown as they end"],
    [true, "Held back until you reveal each"],
  ]),
};

const ACCEPTS: SettingField = {
  path: "accepts",
  ...choiceKind([
    ["bots", "New bots and versions"],
    ["versions", "Only new versions"],
    ["nothing", "Nothing"],
  ]),
};

const formatField = (ids: string[]): SettingField => ({
  path: "format",
  ...choiceKind(ids.map((id) => [id, id])),
});

/** What is likeliest to differ in an arena that starts from another. */
export const nextStageFields = (game: GameInfo, format: string): SettingField[] => [
  formatField(game.formats.map(({ id }) => id)),
  { path: "gamesPerMatch", ...WHOLE },
  { path: "closesAt", hint: "A bracket is played after closing.", ...TIME },
  ACCEPTS,
  ...(game.formats.find(({ id }) => id === format)?.hasBracket ? [REVEALS] : []),
];

/** The settings that take effect at once. */
export function contestFields(settings: Partial<Settings>, game: GameInfo, format: string): SettingField[] {
  const { hasBracket, canIdle } = game.formats.find(({ id }) => id === format) ?? {};
  const finalRun: SettingField = {
    path: "finalRun",
    hint: "Its games for each match, on a fresh seed after closing. Empty means none.",
    input: WHOLE_OR_NONE.input,
    write: (run) => (run ? `${(run as Partial<Settings>).gamesPerMatch ?? settings.gamesPerMatch}` : ""),
    read: (text) => (text ? { ...settings.finalRun, gamesPerMatch: Number(text) } : null),
  };
  const idle = {
    path: "idleGamesPerHour",
    hint: "Played once the ladder has settled.",
    ...numberKind({ min: 0, required: true }),
  };
  return [
    {
      path: "visibility",
      ...choiceKind([
        ["public", "Everyone"],
        ["unlisted", "Whoever has the link"],
        ["private", "Members only"],
      ]),
    },
    {
      path: "publicNames",
      ...choiceKind([
        [false, "For members only"],
        [true, "May be public"],
      ]),
    },
    { path: "opensAt", hint: "In your time zone. Empty means now.", ...TIME },
    { path: "freezesAt", hint: "Newer results are hidden from entrants until you reveal them.", ...TIME },
    { path: "closesAt", hint: "Empty means never.", ...TIME },
    hasBracket ? REVEALS : finalRun,
    ...(canIdle ? [idle] : []),
    ACCEPTS,
    { path: "maxBotsPerUser", ...WHOLE },
    { path: "sourceMb", ...WHOLE },
    {
      path: "languages",
      hint: "With commas, such as python, java. Empty allows all.",
      write: (ids) => (ids as string[] | null)?.join(", ") ?? "",
      read: (text) => text.match(/[^\s,]+/g),
    },
    {
      path: "runtime",
      hint: "For versions from now on, in the languages that have both.",
      ...choiceKind([
        ["auto", "Natively only where they must"],
        ["isolate", "All in the isolate"],
        ["native", "All natively"],
      ]),
    },
    {
      path: "publicSources",
      ...choiceKind([
        [false, "Private"],
        [true, "Public"],
      ]),
    },
  ];
}

/** The settings that change play, for the format that is chosen. */
export function playFields(game: GameInfo, format: string): SettingField[] {
  const chosen = game.formats.find(({ id }) => id === format);
  const formats = [...new Set([...game.formats.map(({ id }) => id), format])];
  const rankings = chosen?.rankings.map((id): [unknown, string] => [id, RANKING_NAMES[id]]) ?? [];
  const onFault = choiceKind([
    ["disqualify", "Disqualifies the bot"],
    ["forfeit", "Costs that game"],
  ]);
  return [
    formatField(formats),
    { path: "ranking", ...choiceKind([[null, "The usual"], ...rankings]) },
    { path: "gamesPerMatch", ...WHOLE },
    ...(chosen?.hasShare
      ? [{ path: "gamesPerBot", hint: "Empty lets it grow with the number of bots.", ...WHOLE_OR_NONE }]
      : []),
    { path: "moveCpuMs", ...WHOLE },
    { path: "gameCpuMs", hint: "Empty means no such limit.", ...WHOLE_OR_NONE },
    {
      path: "clock",
      hint: "Counted work gives the same games on any machine. It takes no native bots or threads.",
      ...choiceKind([
        ["cpu", "CPU time"],
        ["counted", "Counted work"],
      ]),
    },
    { path: "memoryMb", ...WHOLE },
    ...(game.fatalFaults.length > 0 ? [{ path: "onFault", ...onFault }] : []),
  ];
}

interface OptionSchema {
  type?: string;
  enum?: unknown[];
  minimum?: number;
  maximum?: number;
  multipleOf?: number;
  default?: unknown;
  title?: string;
  description?: string;
}

/** An option that is left empty goes back to the game's default. */
export function optionFields({ optionsSchema }: Pick<GameInfo, "optionsSchema">): SettingField[] {
  return Object.entries((optionsSchema.properties ?? {}) as Record<string, OptionSchema>).map(
    ([name, schema]) => {
      const kind = kindOf(name, schema);
      const placeholder = schema.default === undefined ? undefined : kind.write(schema.default);
      return {
        path: `options.${name}`,
        label: schema.title,
        hint: schema.description,
        ...kind,
        input: { ...kind.input, placeholder },
      };
    },
  );
}

function kindOf(
  name: string,
  { type, enum: values, minimum, maximum, multipleOf, default: usual }: OptionSchema,
): Kind {
  const unset: [unknown, string][] = usual === undefined ? [[null, "Not set"]] : [];
  if (values) return choiceKind([...unset, ...values.map((value): [unknown, string] => [value, `${value}`])]);
  if (type === "boolean") return choiceKind([...unset, [false, "No"], [true, "Yes"]]);
  if (type === "integer" || type === "number")
    return numberKind({ min: minimum, max: maximum, step: type === "integer" && !multipleOf ? 1 : "any" });
  if (type === "string") return { ...TEXT, isLong: `${usual}`.includes("\n") };
  return { ...jsonKind(name), isLong: type === "array" || type === "object" };
}

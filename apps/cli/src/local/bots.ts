import { type Problem, Refusal } from "@hilltop/contract";
import type { Game, HouseBot } from "@hilltop/games";
import { buildBot, buildHouseBot } from "@hilltop/match";
import { checkLanguages, type Program, type Source } from "@hilltop/sandbox";
import pMemoize from "p-memoize";
import { EXIT, UsageError } from "../exit.ts";
import { explainProblem, type OutputOptions, report } from "../terminal/output.ts";
import { findHouseBot } from "./catalogue.ts";
import { nameOf, readSource, statOf, userPath } from "./files.ts";
import { declaredRole } from "./roles.ts";

export interface BuiltBot {
  name: string;
  /** Unknown until a trial, unless the bot declares it. */
  role: string | undefined;
  program: Program;
}

export interface BrokenBot {
  name: string;
  problem: Problem;
}

export const isBroken = <Bot extends object>(bot: Bot): bot is Extract<Bot, BrokenBot> => "problem" in bot;

const languagesHere = pMemoize(checkLanguages);

/** An upload that a server would refuse is that bot's problem. Any other error is ours. */
export function asProblem(name: string, error: unknown): BrokenBot {
  if (error instanceof Refusal) return { name, problem: { kind: "build", message: error.message } };
  throw error;
}

export async function buildSource(game: Game, name: string, source: Source): Promise<BuiltBot | BrokenBot> {
  const { available, hint } = (await languagesHere()).find(({ id }) => id === source.language) ?? {};
  if (!available) {
    return { name, problem: { kind: "build", message: `${source.language} doesn't run here. ${hint}` } };
  }
  const built = await buildBot(game, source);
  if ("problem" in built) return { name, problem: { kind: "build", ...built.problem } };
  const roles = game.roles.map(({ id }) => id);
  return { name, role: declaredRole(roles, source), program: built.program };
}

export function buildPath(game: Game, path: string, name = nameOf(path)): Promise<BuiltBot | BrokenBot> {
  return readSource(path).then(
    (source) => buildSource(game, name, source),
    (error) => asProblem(name, error),
  );
}

export async function houseBot(game: Game, bot: HouseBot): Promise<BuiltBot> {
  return { name: bot.name, role: bot.role, program: await buildHouseBot(game, bot) };
}

/** A path, or else a house bot's name. */
export async function loadBot(game: Game, text: string): Promise<BuiltBot | BrokenBot> {
  if (statOf(userPath(text))) return buildPath(game, userPath(text));
  const bot = findHouseBot(game, text);
  if (bot) return houseBot(game, bot);
  const names = game.houseBots.map(({ name }) => name).join(", ");
  throw new UsageError(`"${text}" is no file, folder or house bot. The house bots are ${names}.`);
}

export function reportBroken(options: OutputOptions, problems: readonly BrokenBot[]): void {
  process.exitCode = EXIT.botProblem;
  const paragraphs = problems.map(({ name, problem }) => `${name}: ${explainProblem(problem)}`);
  report(options, { problems }, paragraphs);
}

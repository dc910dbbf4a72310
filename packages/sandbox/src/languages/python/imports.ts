import type { BuildProblem, Source } from "../../types.ts";

/** An import that is not of the standard library, as `check.py` reports it. */
export interface Import {
  name: string;
  /** `certain` runs when the bot is loaded, and `optional` is in a `try` that goes on without it. */
  need: "certain" | "possible" | "optional";
  isInstalled: boolean;
  file: string;
  line: number;
}

const MOST_NAMED = 25;

/**
 * The imports that the upload can't satisfy itself, even with a folder that it adds to `sys.path`. A kit may stand in for
 * a contest's own modules by putting them in `sys.modules`, so a name that it has in quotes is left out too.
 */
export function outsideImports(imports: readonly Import[], { files }: Source, kit: string | null): Import[] {
  const own = new Set([...files.keys()].flatMap((path) => path.replace(/\.py$/, "").split("/")));
  const isInKit = (name: string): boolean =>
    !!kit?.includes("sys.modules") && [`"${name}"`, `'${name}'`].some((quoted) => kit.includes(quoted));
  return imports.filter(({ name }) => !own.has(name) && !isInKit(name));
}

/** The first import that is sure to fail. `packages` are those that are there. */
export function missingPackage(
  imports: readonly Import[],
  packages: readonly string[],
): BuildProblem | undefined {
  const missing = imports.find(({ need, isInstalled }) => need === "certain" && !isInstalled);
  if (!missing) return undefined;
  const { name, file, line } = missing;
  const more = packages.length > MOST_NAMED ? [`${packages.length - MOST_NAMED} more`] : [];
  const there = ["the standard library", ...packages.slice(0, MOST_NAMED), ...more].join(", ");
  return { message: `${file}:${line}: The package ${name} is missing. There is: ${there}.`, file, line };
}

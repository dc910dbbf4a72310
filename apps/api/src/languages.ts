import { clockOf } from "@hilltop/contest";
import { type Language, Refusal } from "@hilltop/contract";
import type { Game } from "@hilltop/games";
import { languageRefusal, runtimeRefusal, variantsFor } from "@hilltop/match";
import {
  keyOf,
  type LanguageReport,
  languageOf,
  languages,
  runtimeOf,
  type Source,
  type Language as Variant,
} from "@hilltop/sandbox";
import type { ArenaRow, WorkerProfile } from "@hilltop/store";
import { ComeBackSoon } from "./plugins/errors.ts";

const NO_WORKER = "No worker is running. Start one with `hilltop worker`.";

/** A language is available in a runtime while any worker can run it there. If none can, the hint says why. */
function reportOn(
  workers: readonly WorkerProfile[],
  variant: Variant,
): Omit<LanguageReport, "id" | "title" | "runtime"> {
  const reports = workers.flatMap((worker) => worker.languages.filter(({ id }) => id === keyOf(variant)));
  const hint = workers.length === 0 ? NO_WORKER : "No running worker has this language.";
  return reports.find(({ available }) => available) ?? reports[0] ?? { available: false, hint };
}

export function languagesOn(workers: readonly WorkerProfile[]): Language[] {
  return languages.map((language) => {
    const runtimes = [language, language.native ?? []].flat().map((variant) => {
      const { version = null, packages = [], ...report } = reportOn(workers, variant);
      return { ...report, id: runtimeOf(variant), version, packages };
    });
    const usable = runtimes.filter(({ available }) => available);
    const versions = usable.map(({ id, version }) => (usable.length > 1 ? `${version} (${id})` : version));
    return {
      id: language.id,
      title: language.title,
      extensions: [...language.extensions],
      available: usable.length > 0,
      hint: usable.length > 0 ? null : (runtimes[0]?.hint ?? null),
      version: versions.join(", ") || null,
      packages: usable.flatMap(({ packages }) => packages),
      runtimes,
      binary: !!language.magic,
    };
  });
}

export function requireLanguage(
  workers: readonly WorkerProfile[],
  game: Game,
  arena: ArenaRow,
  source: Source,
): void {
  const { id, title } = languageOf(source.language);
  const isBarred = arena.languages?.includes(id) === false;
  const refusal = isBarred
    ? `This arena takes no ${title}, only ${arena.languages?.join(", ")}.`
    : languageRefusal(game, id);
  if (refusal) throw new Refusal(422, refusal, "language");
  const place = { game, runtime: arena.runtime, clock: clockOf(arena) };
  const objection = runtimeRefusal(place, source);
  if (objection) throw new Refusal(422, objection, "runtime");

  // The only worker may be restarting, and nothing is wrong with the request.
  if (workers.length === 0) throw new ComeBackSoon(NO_WORKER);
  const reports = variantsFor(place, source).map((variant) => reportOn(workers, variant));
  if (reports.some(({ available }) => available)) return;
  const how = source.runtime === "native" ? "natively" : "here";
  throw new Refusal(
    422,
    `${title}: the language ${id} is not available ${how}. ${reports[0]?.hint}`,
    "language",
  );
}

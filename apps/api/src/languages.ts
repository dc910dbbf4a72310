import { type Language, type LanguageId, Refusal, type WorkerInfo } from "@hilltop/contract";
import type { Game } from "@hilltop/games";
import { languageRefusal } from "@hilltop/match";
import { languages } from "@hilltop/sandbox";
import { type Db, liveWorkers } from "@hilltop/store";
import { ComeBackSoon } from "./plugins/errors.ts";

const NO_WORKER = "No worker is running. Start one with `hilltop worker`.";

/** A language is available while one of these workers can run it. */
export function languagesOn(workers: readonly WorkerInfo[]): Language[] {
  return languages.map(({ id, title }) => {
    const reports = workers.flatMap((worker) => worker.languages.filter((language) => language.id === id));
    const hint = workers.length === 0 ? NO_WORKER : "No running worker has this language.";
    return reports.find(({ available }) => available) ?? reports[0] ?? { id, title, available: false, hint };
  });
}

export async function requireLanguage(db: Db, game: Game, id: LanguageId): Promise<void> {
  const refusal = languageRefusal(game, id);
  if (refusal) throw new Refusal(422, refusal, "language");
  const workers = await liveWorkers(db);
  // The only worker may be restarting, and nothing is wrong with the request.
  if (workers.length === 0) throw new ComeBackSoon(NO_WORKER);
  const language = languagesOn(workers).find((each) => each.id === id);
  if (!language?.available)
    throw new Refusal(422, `The language ${id} is not available here. ${language?.hint}`, "language");
}

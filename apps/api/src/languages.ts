import { LANGUAGE_IDS, type Language, type LanguageId, Refusal } from "@hilltop/contract";
import { type Game, languageRefusal } from "@hilltop/games";
import { type Db, liveWorkers } from "@hilltop/store";
import { ComeBackSoon } from "./plugins/errors.ts";

const NO_WORKER = "No worker is running. Start one with `hilltop worker`.";

/** A language is available while some live worker can run it. */
export async function findLanguages(db: Db): Promise<Language[]> {
  const workers = await liveWorkers(db);
  return LANGUAGE_IDS.map((id) => {
    const reports = workers.flatMap(({ languages }) => languages.filter((language) => language.id === id));
    const hint = workers.length === 0 ? NO_WORKER : "No running worker has this language.";
    return reports.find(({ available }) => available) ?? reports[0] ?? { id, available: false, hint };
  });
}

export async function requireLanguage(db: Db, game: Game, id: LanguageId): Promise<void> {
  const refusal = languageRefusal(game, id);
  if (refusal) throw new Refusal(422, refusal, "language");
  const language = (await findLanguages(db)).find((each) => each.id === id);
  // The only worker may be restarting, and nothing is wrong with the request.
  if (language?.hint === NO_WORKER) throw new ComeBackSoon(NO_WORKER);
  if (!language?.available)
    throw new Refusal(422, `The language ${id} is not available here. ${language?.hint}`, "language");
}

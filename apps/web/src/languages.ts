import type { Arena, Language, Page } from "@hilltop/contract";
import { useAll } from "./api.ts";

export const useLanguages = (): Language[] | undefined => useAll<Page<Language>>("/languages").data?.items;

/** Returns a function that gives a language's name for people. */
export function useLanguageName(): (id: string) => string {
  const languages = useLanguages();
  return (id) => languages?.find((language) => language.id === id)?.title ?? id;
}

/** Returns a function that gives the language of a source file. Where its extension fits several, `usual` goes first. */
export function useLanguageOfFile(): (path: string, usual?: string) => string | undefined {
  const languages = useLanguages() ?? [];
  return (path, usual) => {
    const fitting = languages.filter(({ extensions }) =>
      extensions.some((extension) => path.toLowerCase().endsWith(extension)),
    );
    return (fitting.find(({ id }) => id === usual) ?? fitting[0])?.id;
  };
}

/** Whether an arena takes bots in a language. The counted clock takes none that is only native. */
export const takes = ({ settings, isCounted }: Arena, { id, runtimes }: Language): boolean =>
  settings.languages?.includes(id) !== false &&
  (!isCounted || runtimes.some((runtime) => runtime.id === "isolate"));

import { useSyncExternalStore } from "react";
import { ROOT } from "./root.ts";

const listeners = new Set<() => void>();
/** What the browser's storage wouldn't take. It lasts as long as the page. */
const unsaved = new Map<string, string | null>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  addEventListener("storage", listener);
  return () => {
    listeners.delete(listener);
    removeEventListener("storage", listener);
  };
}

/** A text in the browser's storage, which components can follow as this tab or another changes it. */
export function storedText(name: string) {
  // Two servers under one origin share its storage, and neither may get the other's texts.
  const key = ROOT + name;
  const get = (): string | null =>
    (unsaved.has(key) ? unsaved.get(key) : attempt(() => localStorage.getItem(key))) ?? null;
  return {
    get,
    set(next: string | null): void {
      unsaved.set(key, next);
      attempt(() => {
        if (next === null) localStorage.removeItem(key);
        else localStorage.setItem(key, next);
        unsaved.delete(key);
      });
      for (const listener of listeners) listener();
    },
    isSaved: (): boolean => !unsaved.has(key),
    use: (): string | null => useSyncExternalStore(subscribe, get),
  };
}

/** What follows `prefix` in each stored name that begins with it. */
export function storedNames(prefix: string): string[] {
  const keys = new Set([...unsaved.keys(), ...(attempt(() => Object.keys(localStorage)) ?? [])]);
  return [...keys].flatMap((key) => (key.startsWith(ROOT + prefix) ? key.slice((ROOT + prefix).length) : []));
}

/** Tells this tab from others. It is in the tab's storage only between pages, since a duplicated tab gets a copy of that. */
export const TAB: string = attempt(() => sessionStorage.getItem("hilltop.tab")) ?? `${Math.random()}`;
const hideTab = (): void => attempt(() => sessionStorage.removeItem("hilltop.tab"));
hideTab();
addEventListener("pageshow", hideTab);
addEventListener("pagehide", () => attempt(() => sessionStorage.setItem("hilltop.tab", TAB)));

/** A browser's storage may be switched off, or full. */
function attempt<Value>(step: () => Value): Value | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}

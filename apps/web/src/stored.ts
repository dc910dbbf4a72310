import { useSyncExternalStore } from "react";
import { ROOT } from "./root.ts";

/** A text in the browser's storage that components can follow. Without storage, it lasts as long as the page. */
export function storedText(name: string) {
  // Two servers under one origin share its storage, and neither may get the other's token.
  const key = ROOT + name;
  const listeners = new Set<() => void>();
  let value = attempt(() => localStorage.getItem(key)) ?? null;
  const subscribe = (listener: () => void) => {
    listeners.add(listener);
    return () => listeners.delete(listener);
  };
  return {
    get: (): string | null => value,
    set(next: string | null): void {
      value = next;
      attempt(() => (next === null ? localStorage.removeItem(key) : localStorage.setItem(key, next)));
      for (const listener of listeners) listener();
    },
    use: (): string | null => useSyncExternalStore(subscribe, () => value),
  };
}

function attempt<Value>(step: () => Value): Value | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}

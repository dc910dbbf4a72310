import type { Hooks } from "./prepare.ts";

export type TakeTurn = (view: unknown) => unknown;
type Exports = { takeTurn?: unknown; default?: unknown } | null | undefined;

/** Hooks for a bot's top level, which pass on the `takeTurn` that it declares, and then one that it exports. */
export function hooksFor(onFound: (takeTurn: TakeTurn) => void, takesDefault = true): Hooks {
  return {
    declared: (found) => onFound(found as TakeTurn),
    exported(exports) {
      const found = findTakeTurn(exports as Exports, takesDefault);
      if (found) onFound(found);
    },
    builtIn: () => undefined,
  };
}

function findTakeTurn(exports: Exports, takesDefault: boolean): TakeTurn | undefined {
  // `module.exports` arrives as the default export. It goes first, so that a method gets its own `this`.
  const main = exports?.default as Exports;
  for (const owner of [main, exports]) {
    if (typeof owner?.takeTurn === "function") return owner.takeTurn.bind(owner);
  }
  return takesDefault && typeof main === "function" ? (main as TakeTurn) : undefined;
}

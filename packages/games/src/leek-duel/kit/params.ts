// A parameter's name decides what it takes.

interface Kind {
  wanted: string;
  accepts(value: unknown): boolean;
}

const isNumber = (value: unknown): boolean => typeof value === "number";
const isAbsent = (value: unknown): boolean => value === undefined || value === null;

const coordinate: Kind = { wanted: "a number", accepts: isNumber };
/** Null passes, since calls return it for no cell and no weapon. */
const idOf = (wanted: string): Kind => ({ wanted, accepts: (value) => value === null || isNumber(value) });
const optional = (wanted: string): Kind => ({
  wanted,
  accepts: (value) => isAbsent(value) || isNumber(value),
});
const cell = idOf("a cell's number");

const KINDS = {
  x: coordinate,
  y: coordinate,
  cell,
  start: cell,
  end: cell,
  weapon: idOf("a WEAPON_ constant"),
  chip: idOf("a CHIP_ constant"),
  entity: optional("an entity's number"),
  mp: optional("a number"),
  ignoredEntities: {
    wanted: "an entity's number or a list of them",
    accepts: (value) => isAbsent(value) || (Array.isArray(value) ? value.every(isNumber) : isNumber(value)),
  },
} satisfies Record<string, Kind>;

export type Param = keyof typeof KINDS;

/** Returns a function that throws a TypeError for an argument of the wrong type. */
export function makeCheck(name: string, params: readonly Param[]): (args: unknown[]) => void {
  const kinds = params.map((param): Kind => KINDS[param]);
  return (args) => {
    for (let index = 0; index < kinds.length; index++) {
      const kind = kinds[index] as Kind;
      if (kind.accepts(args[index])) continue;
      throw new TypeError(`${name}: ${params[index]} must be ${kind.wanted}, and got ${show(args[index])}.`);
    }
  };
}

const SHOWN_CHARS = 40;

function show(value: unknown): string {
  if (isAbsent(value)) return "nothing";
  if (typeof value === "function") return "a function";
  try {
    const text = JSON.stringify(value);
    return text.length > SHOWN_CHARS ? `${text.slice(0, SHOWN_CHARS)}…` : text;
  } catch {
    return `a value of type ${typeof value}`;
  }
}

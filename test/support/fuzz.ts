import * as fc from "fast-check";

/** `FUZZ_TIMES=100 FUZZ_SEED=2` searches further than the usual run does. */
const { FUZZ_TIMES = 1, FUZZ_SEED = 1 } = process.env;

const AWKWARD = [
  ...'\0\t\n\r "\\/.,:-+[]{}\xff\xa0\u2028\ufeff\ud800\udc00猫🐈',
  ...[
    "\r\n",
    "..",
    "\\u0000",
    "\\ud800",
    "null",
    "__proto__",
    "constructor",
    "NaN",
    "Infinity",
    "1e999",
    "0x10",
  ],
  ...["0", "-0", "-1", "0.5", "65536", "2147483648", "9007199254740993", "9".repeat(30), "\xff\xff\xff\xff"],
];

const place = fc.noBias(fc.nat(2 ** 20));
const edits = (words) => {
  const word = fc.oneof(
    fc.constantFrom(...AWKWARD),
    fc.string({ unit: "binary", maxLength: 2 }),
    ...(words.length > 0 ? [fc.constantFrom(...words)] : []),
  );
  const edit = fc.record({ at: place, word, span: fc.nat(12), kind: fc.constantFrom(...Object.keys(EDITS)) });
  return fc.array(edit, { minLength: 1, maxLength: 4 });
};

/** Each makes a new end for a text, from the place of the edit. */
const EDITS = {
  insert: (rest, { word }) => word + rest,
  overwrite: (rest, { word }) => word + rest.slice(word.length),
  replaceNumber: (rest, { word }) => rest.replace(/\d+/, () => word),
  flipBit: (rest, { span }) => String.fromCharCode(rest.charCodeAt(0) ^ (1 << (span % 8))) + rest.slice(1),
  remove: (rest, { span }) => rest.slice(span),
  removeLine: (rest) => rest.replace(/\n.*/, ""),
  repeatLine: (rest) => rest.replace(/\n.*/, "$&$&"),
  stretch: (rest, { span }) => rest.slice(0, 1).repeat(2 ** span) + rest,
  cut: () => "",
};

function apply(text, edit) {
  const at = edit.at % (text.length + 1);
  return text.slice(0, at) + EDITS[edit.kind](text.slice(at), edit);
}

/** Mostly one of `samples` with a few edits, and sometimes noise. `words` mean something in the format. */
export function mutatedText(samples, words = []) {
  const mutated = fc
    .tuple(fc.constantFrom(...samples), edits(words))
    .map(([text, list]) => list.reduce(apply, text));
  const noise = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.string({ unit: fc.constantFrom(...AWKWARD, ...words) }),
  );
  return fc.oneof({ arbitrary: mutated, weight: 5 }, noise);
}

export function mutatedBytes(samples, words = []) {
  const texts = samples.map((bytes) => Buffer.from(bytes).toString("latin1"));
  return mutatedText(texts, words).map((text) => Buffer.from(text, "latin1"));
}

/** Gives `check` seeded inputs. It names what came of each, and the names are returned, to show what was reached. */
export async function fuzz(inputs, runs, check) {
  const outcomes = new Set();
  const property = fc.asyncProperty(inputs, async (input) => void outcomes.add(await check(input)));
  await fc.assert(property, { seed: Number(FUZZ_SEED), numRuns: runs * Number(FUZZ_TIMES) });
  return [...outcomes].sort();
}

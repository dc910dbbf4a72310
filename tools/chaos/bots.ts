// The entries of a run follow from its seed. All play legally, and most by chance, so that a wrong seed shows.
import type { LanguageId } from "@hilltop/contract";
import { type Random, startersOf } from "@hilltop/games";
import { catchTheCat } from "@hilltop/games/catch-the-cat/game";

const BOTS_PER_ROLE = { first: 2, most: 3 };

export interface Entry {
  name: string;
  role: string;
  version: number;
  language: string;
  files: Record<string, string>;
}

/** `whim` is how often it plays at random. */
export const SOURCES = {
  cat: (whim: number) => `function takeTurn(field) {
    const steps = field.STEPS.filter((step) => field.isValidMove(step));
    return steps[Math.random() < ${whim} ? Math.floor(Math.random() * steps.length) : 0];
  }`,
  catcher: (whim: number) => `function takeTurn(field) {
    const [i, j] = field.findCat();
    const [di, dj] = field.STEPS.find((step) => field.isValidMove(step));
    const cell = [Math.floor(11 * Math.random()), Math.floor(11 * Math.random())];
    return Math.random() < ${whim} && field.isValidPosition(cell) ? cell : [i + di, j + dj];
  }`,
};

/** New bots and new versions, without end. The first is the starter in the `guest` language, if there is one. */
export function* entries(random: Random, guest: LanguageId | undefined): Generator<Entry, never> {
  const starter = startersOf(catchTheCat).find(({ language, role }) => language === guest && role === "cat");
  if (starter)
    yield { name: "guest", role: "cat", version: 1, language: starter.language, files: starter.files };

  const versions = { cat: [] as number[], catcher: [] as number[] };
  for (;;) {
    for (const role of ["catcher", "cat"] as const) {
      const known = versions[role];
      const isNew =
        known.length < BOTS_PER_ROLE.first || (known.length < BOTS_PER_ROLE.most && random.next() < 0.5);
      const index = isNew ? known.length : random.int(0, known.length - 1);
      const version = (known[index] ?? 0) + 1;
      known[index] = version;
      const files = { "bot.js": SOURCES[role](random.next()) };
      yield { name: `${role} ${index + 1}`, role, version, language: "javascript", files };
    }
  }
}

import { type Cell, countExits } from "./grid.ts";
import { countWalks } from "./walks.ts";

/** By how much each side may misjudge an exit, as a share of its width. It makes the playouts differ. */
const CAT_BLUR = 0.2;
const CATCHER_BLUR = 0.3;

let dice = 0;

/** A fixed sequence from 0 up to 1. All steps get the same luck, and the bot needs no real chance. */
function roll(): number {
  dice = (dice * 75 + 74) % 65_537;
  return dice / 65_537;
}

/** Each cell's `value` is its number of two-step walks. This keeps them true, which is quicker than counting. */
function dropBucket(bucket: Cell): void {
  bucket.open = false;
  const waysOn = countExits(bucket);
  for (const next of bucket.neighbours) {
    next.value -= waysOn;
    if (next.open) for (const beyond of next.neighbours) beyond.value--;
  }
}

/** The exit that seems to have the most three-step walks, or nothing if the cat is caught. */
function likelyExit(cat: Cell, blur: number): Cell | undefined {
  let widest: Cell | undefined;
  let greatestWidth = 0;
  for (const exit of cat.neighbours) {
    if (!exit.open) continue;
    let walks = 0;
    for (const next of exit.neighbours) if (next.open) walks += next.value;
    const width = walks * (1 + blur * roll());
    if (width <= greatestWidth) continue;
    widest = exit;
    greatestWidth = width;
  }
  return widest;
}

/** The buckets that it takes to catch the cat, when both sides go for the widest exit. */
function playOut(start: Cell): number {
  let buckets = 0;
  for (let cat: Cell | undefined = start; cat; cat = likelyExit(cat, CAT_BLUR)) {
    dropBucket(likelyExit(cat, CATCHER_BLUR) as Cell);
    buckets++;
  }
  return buckets;
}

/** The mean of `count` playouts in the cat's area, with the catcher to move. The board is left as it was. */
export function meanSurvival(cat: Cell, area: readonly Cell[], count: number): number {
  const saved = area.map((cell) => ({ cell, walks: countWalks(cell, 2) }));
  const restore = (): void => {
    for (const { cell, walks } of saved) {
      cell.open = true;
      cell.value = walks;
    }
  };
  restore();
  dice = 0;
  let total = 0;
  for (let played = 0; played < count; played++) {
    total += playOut(cat);
    restore();
  }
  return total / count;
}

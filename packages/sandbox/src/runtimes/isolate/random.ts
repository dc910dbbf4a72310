const { imul } = Math;

/** A generator that calls `seed` only at its first draw, so a bot that draws nothing is known to have used no chance. */
export function seededRandom(seed: () => string): () => number {
  let draw: (() => number) | undefined;
  return () => {
    draw ??= xoshiro(seed());
    return draw();
  };
}

/** The xoshiro128** generator, started from 32 hex digits. Stored results depend on its exact output. */
function xoshiro(seedHex: string): () => number {
  const seedWord = (index: number): number =>
    Number.parseInt(seedHex.slice(8 * index, 8 * index + 8), 16) | 0;
  const rotate = (word: number, bits: number): number => (word << bits) | (word >>> (32 - bits));
  let [a, b, c, d] = [seedWord(0), seedWord(1), seedWord(2), seedWord(3)];
  const next = (): number => {
    const result = imul(rotate(imul(b, 5), 7), 9);
    const shifted = b << 9;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = rotate(d, 11);
    return result;
  };
  return () => ((next() >>> 5) * 2 ** 26 + (next() >>> 6)) / 2 ** 53;
}

import type { Colour, Film, Shape } from "../drawing.ts";
import type { Json } from "../types.ts";

/** What one square shows. Discs with one `key` are one piece, which glides from square to square. */
export interface Square {
  fill?: Colour | undefined;
  disc?: Colour | undefined;
  text?: string | number | undefined;
  key?: string;
}

export interface GridDrawing extends Pick<Film, "standing"> {
  columns: number;
  rows: number;
  /** The square at column `x` and row `y`, from the top left, after `move` moves. */
  squareAt(x: number, y: number, move: number): Square | undefined;
  /** What has just happened, in a sentence. */
  caption(move: number): string;
  /** The squares that a person in this seat can click, each with the answer that it gives. */
  choices?(seat: number): { x: number; y: number; answer: Json; label: string }[];
}

/** Makes a drawing of a game on squares, for the site and for a terminal. */
export function gridFilm({ columns, rows, squareAt, caption, choices, standing }: GridDrawing): Film {
  const table = <Cell>(cellAt: (x: number, y: number) => Cell): Cell[][] =>
    Array.from({ length: rows }, (_, y) => Array.from({ length: columns }, (_, x) => cellAt(x, y)));
  const tile = (x: number, y: number, fill: Colour): Shape => ({
    kind: "rect",
    x: x + 0.04,
    y: y + 0.04,
    width: 0.92,
    height: 0.92,
    fill,
  });
  return {
    ...{ width: columns, height: rows, cellSize: 1, standing },
    locate: ([x = 0, y = 0]) => ({ x: x + 0.5, y: y + 0.5 }),
    frame(move) {
      const squares = table((x, y) => ({ ...squareAt(x, y, move), x, y })).flat();
      const discs = squares.flatMap(({ x, y, disc: fill, key }): Shape[] =>
        fill ? [{ kind: "circle", x: x + 0.5, y: y + 0.5, radius: 0.38, fill, key }] : [],
      );
      const texts = squares.flatMap(({ x, y, text }): Shape[] =>
        text === undefined ? [] : [{ kind: "text", x: x + 0.5, y: y + 0.5, size: 0.42, text: `${text}` }],
      );
      return {
        shapes: [...squares.map(({ x, y, fill = "tile" }) => tile(x, y, fill)), ...discs, ...texts],
        caption: caption(move),
      };
    },
    text(move) {
      const signOf = ({ text, disc, fill }: Square = {}): string =>
        `${text ?? disc?.replace(/^seat|(?<=^.).*/, "") ?? (fill ? "#" : ".")}`;
      const lines = table((x, y) => signOf(squareAt(x, y, move)).padStart(3)).map((row) => row.join(""));
      return [...lines, caption(move)].join("\n");
    },
    choices:
      choices &&
      ((seat) =>
        choices(seat).map(({ x, y, ...choice }) => ({ ...choice, shape: tile(x, y, `seat${seat}`) }))),
  };
}

/** `row * cols + col`. Ascending squares are in the protocol's order: by row, then by column. */
export type Square = number;

export type Offset = readonly [rows: number, cols: number];

export const wrap = (index: number, length: number): number =>
  index < 0 ? index + length : index >= length ? index - length : index;

/** A board's shape. It wraps on both axes. */
export class Grid {
  readonly rows: number;
  readonly cols: number;
  readonly size: number;

  constructor(rows: number, cols: number) {
    this.rows = rows;
    this.cols = cols;
    this.size = rows * cols;
  }

  rowOf(square: Square): number {
    return Math.floor(square / this.cols);
  }

  colOf(square: Square): number {
    return square % this.cols;
  }

  /** An offset may be up to the board's size, in either direction. */
  shift(square: Square, offset: Offset): Square {
    return this.at(this.rowOf(square) + offset[0], this.colOf(square) + offset[1]);
  }

  /** The row and the column may lie up to one board's length outside it. */
  at(row: number, col: number): Square {
    return wrap(row, this.rows) * this.cols + wrap(col, this.cols);
  }

  /** The offsets within a squared radius. On a small board each square is still reached only once. */
  disc(radius2: number): Offset[] {
    const span = (length: number): number[] =>
      Array.from({ length }, (_, index) => index - ((length - 1) >> 1));
    return span(this.rows).flatMap((rows) =>
      span(this.cols).flatMap((cols): Offset[] => (rows ** 2 + cols ** 2 <= radius2 ? [[rows, cols]] : [])),
    );
  }
}

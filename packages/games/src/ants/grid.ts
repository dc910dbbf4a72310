/** `row * cols + col`. Ascending squares are in the protocol's order: by row, then by column. */
export type Square = number;

export type Offset = readonly [rows: number, cols: number];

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
  shift(square: Square, [rows, cols]: Offset): Square {
    const row = (this.rowOf(square) + rows + this.rows) % this.rows;
    return row * this.cols + ((this.colOf(square) + cols + this.cols) % this.cols);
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

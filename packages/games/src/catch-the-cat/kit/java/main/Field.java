package main;

/** A bot's own copy of the board. It wraps on both axes, and the bot may change it. */
public class Field {
  public static final int EMPTY = 0;
  public static final int CAT = -1;
  public static final int BUCKET = 1;

  private static final int[][] STEPS = {{-1, 1}, {0, 1}, {-1, 0}, {1, 0}, {0, -1}, {1, -1}};

  public final int SIZE;
  /** The cells, as field[i][j]. */
  public int[][] field;

  /** An empty board with the cat in the middle. */
  public Field(int size) {
    SIZE = size;
    field = new int[size][size];
    field[size / 2][size / 2] = CAT;
  }

  public Field(Field other) {
    SIZE = other.SIZE;
    field = new int[SIZE][];
    for (int i = 0; i < SIZE; i++) field[i] = other.field[i].clone();
  }

  /** What is on a cell: EMPTY, CAT or BUCKET. Any integers wrap. */
  public int read(int i, int j) {
    return field[wrap(i)][wrap(j)];
  }

  /** The cat's cell, or {-1, -1} on a copy from which it has been removed. */
  public int[] findCat() {
    for (int i = 0; i < SIZE; i++) {
      for (int j = 0; j < SIZE; j++) if (field[i][j] == CAT) return new int[] {i, j};
    }
    return new int[] {-1, -1};
  }

  /** Whether the cat may answer this step. */
  public boolean isValidMove(int[] step) {
    if (step == null || step.length != 2) return false;
    for (int[] known : STEPS) {
      if (known[0] != step[0] || known[1] != step[1]) continue;
      int[] cat = findCat();
      return read(cat[0] + step[0], cat[1] + step[1]) == EMPTY;
    }
    return false;
  }

  /** Whether the catcher may answer this cell. */
  public boolean isValidPosition(int[] cell) {
    return cell != null && cell.length == 2 && read(cell[0], cell[1]) == EMPTY;
  }

  /** Puts a bucket on this copy, unchecked. */
  public void placeBucket(int[] cell) {
    field[wrap(cell[0])][wrap(cell[1])] = BUCKET;
  }

  /** Moves the cat on this copy, unchecked. */
  public void executeMove(int[] step) {
    int[] cat = findCat();
    field[wrap(cat[0])][wrap(cat[1])] = EMPTY;
    field[wrap(cat[0] + step[0])][wrap(cat[1] + step[1])] = CAT;
  }

  /** Whether all six of the cat's neighbours are buckets. */
  public boolean isFinished() {
    int[] cat = findCat();
    for (int[] step : STEPS) if (read(cat[0] + step[0], cat[1] + step[1]) != BUCKET) return false;
    return true;
  }

  private int wrap(int coordinate) {
    return coordinate >= 0 && coordinate < SIZE ? coordinate : Math.floorMod(coordinate, SIZE);
  }
}

package hilltop.kit;

import main.Controller;
import main.Field;

/** What the runner calls. */
public final class Kit {
  private static long moveLimit;

  /** Comes before any of the bot's code. */
  public static void setMoveLimit(long nanos) {
    moveLimit = nanos;
  }

  public static long moveLimit() {
    return moveLimit;
  }

  public static Field wrapView(Object view) {
    String cells = (String) view;
    Field board = new Field(Controller.FIELD_SIZE);
    for (int index = 0; index < cells.length(); index++) {
      char cell = cells.charAt(index);
      board.field[index / board.SIZE][index % board.SIZE] =
          cell == '.' ? Field.EMPTY : cell == '#' ? Field.BUCKET : Field.CAT;
    }
    return board;
  }
}

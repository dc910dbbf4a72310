package players;

import main.Field;

public interface Catcher {
  /** Never called: a bot is named when it is submitted. */
  default String getName() {
    return getClass().getSimpleName();
  }

  /** Returns an empty cell {i, j} for the next bucket. */
  int[] takeTurn(Field field);
}

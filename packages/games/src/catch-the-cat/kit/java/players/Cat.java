package players;

import main.Field;

public interface Cat {
  /** Never called: a bot is named when it is submitted. */
  default String getName() {
    return getClass().getSimpleName();
  }

  /** Returns a step {di, dj} to an empty neighbour. */
  int[] takeTurn(Field field);
}

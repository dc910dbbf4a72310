package players;

import main.Field;

/** Steps to the neighbour that has the most empty cells around it. */
public class MyCat implements Cat {
  private static final int[][] STEPS = {{-1, 1}, {0, 1}, {-1, 0}, {1, 0}, {0, -1}, {1, -1}};

  public int[] takeTurn(Field field) {
    int[] best = null;
    int mostExits = -1;
    for (int[] step : STEPS) {
      if (!field.isValidMove(step)) continue;
      // Look ahead on a copy.
      Field next = new Field(field);
      next.executeMove(step);
      int exits = 0;
      for (int[] onward : STEPS) if (next.isValidMove(onward)) exits++;
      if (exits > mostExits) {
        best = step;
        mostExits = exits;
      }
    }
    return best; // A step, relative to the cat.
  }
}

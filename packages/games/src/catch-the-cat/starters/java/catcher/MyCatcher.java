package players;

import java.util.ArrayList;
import java.util.List;
import main.Field;

/** Drops a bucket on a random empty cell next to the cat. */
public class MyCatcher implements Catcher {
  private static final int[][] STEPS = {{-1, 1}, {0, 1}, {-1, 0}, {1, 0}, {0, -1}, {1, -1}};

  public int[] takeTurn(Field field) {
    int[] cat = field.findCat();
    List<int[]> cells = new ArrayList<>();
    for (int[] step : STEPS) {
      int[] cell = {cat[0] + step[0], cat[1] + step[1]}; // An absolute cell. Any integers wrap.
      if (field.isValidPosition(cell)) cells.add(cell);
    }
    // Math.random() follows the game's seed, so the game can be replayed.
    return cells.get((int) (Math.random() * cells.size()));
  }
}

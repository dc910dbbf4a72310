import hilltop.kit.Kit;
import java.util.List;
import main.Field;
import players.Cat;
import players.Catcher;

/** Plays every pairing of the named classes on one thread, with no sandbox and no limits. */
public class PlainLoop {
  public static void main(String[] arguments) throws Exception {
    Kit.setMoveLimit(200_000_000L);
    int games = Integer.parseInt(arguments[0]);
    List<String> names = List.of(arguments).subList(1, arguments.length);
    for (String cat : names) {
      for (String catcher : names) {
        if (!Cat.class.isAssignableFrom(Class.forName(cat)) || !Catcher.class.isAssignableFrom(Class.forName(catcher))) continue;
        for (int game = 0; game < games; game++) play((Cat) make(cat), (Catcher) make(catcher));
      }
    }
  }

  private static Object make(String name) throws Exception {
    return Class.forName(name).getDeclaredConstructor().newInstance();
  }

  private static void play(Cat cat, Catcher catcher) {
    Field field = new Field(11);
    while (true) {
      int[] cell = catcher.takeTurn(new Field(field));
      if (!field.isValidPosition(cell)) throw new IllegalStateException(catcher + " made an illegal move.");
      field.placeBucket(cell);
      if (field.isFinished()) return;
      int[] step = cat.takeTurn(new Field(field));
      if (!field.isValidMove(step)) throw new IllegalStateException(cat + " made an illegal move.");
      field.executeMove(step);
    }
  }
}

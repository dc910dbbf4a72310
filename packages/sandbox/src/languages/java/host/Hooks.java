package hilltop.host;

import java.io.FileDescriptor;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** What a bot's classes use in place of some members of the JDK. `Patcher` says which. */
public final class Hooks {
  /** Closed from the start. The real descriptors carry the runner's messages. */
  public static final FileDescriptor in = new FileDescriptor(), out = in, err = in;

  private static Game game;
  private static Random chance;
  private static LocalRandom local;

  static void begin(Game next, String seed) {
    long hash = 0;
    for (char unit : seed.toCharArray()) {
      hash = (hash + unit) * 0x9e3779b97f4a7c15L;
      hash ^= hash >>> 32;
    }
    game = next;
    chance = new Random(hash);
    local = new LocalRandom();
  }

  public static double random() {
    return chance.nextDouble();
  }

  public static void shuffle(List<?> list) {
    Collections.shuffle(list, chance);
  }

  public static void exit(int code) {
    game.exit(code);
    throw new Session.Over();
  }

  public static class SeededRandom extends Random {
    public SeededRandom() {
      // Seeded with its parent's plain output, a generator of this kind would be related to it.
      super(Long.reverse(chance.nextLong()) * 0x9e3779b97f4a7c15L);
    }

    public SeededRandom(long seed) {
      super(seed);
    }
  }

  public static final class LocalRandom extends SeededRandom {
    public static LocalRandom current() {
      return local;
    }
  }
}

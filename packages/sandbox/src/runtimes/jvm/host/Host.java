package hilltop.host;

import java.util.Base64;
import java.util.Map;

import static java.nio.charset.StandardCharsets.UTF_8;

/** The runner. It plays one bot for any number of games, each on a new thread with fresh classes. */
public final class Host {
  /** Beyond this a recursive search ends in StackOverflowError. */
  private static final long STACK_BYTES = 8L << 20;

  public static void main(String[] arguments) throws Exception {
    byte[] artefact = Base64.getDecoder().decode((String) Pipe.receive().get("artefact"));
    Program bot = new Program(Json.object(Json.parse(new String(artefact, UTF_8))));
    ThreadGroup threads = new ThreadGroup("bot");
    Session.cpuNanos(Thread.currentThread()); // Loads the clock at our own cost.
    Pipe.send(Map.of("type", "ready", "isUnconfined", !bot.isConfined, "trapsChance", bot.trapsChance,
        "takesBatches", bot.takesBatches()));

    for (Map<String, Object> turn = Pipe.receive(); ; ) {
      Session session = new Session(turn);
      Runnable play = turn.containsKey("isBatch") ? new Batches(bot, session) : new Game(bot, session);
      Thread thread = new Thread(threads, play, "main", STACK_BYTES);
      thread.start();
      thread.join();
      if (!session.isOver) throw new IllegalStateException("The runtime left a game before its end.");
      turn = session.turn;
    }
  }
}

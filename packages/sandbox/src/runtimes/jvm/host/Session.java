package hilltop.host;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Map;

/** The turns of one game. The thread that answers waits here for the next turn. */
final class Session {
  static final int ANSWER_CHARS = Integer.getInteger("hilltop.answerChars");
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  /** Unwinds a bot whose game has ended. */
  static final class Over extends Error {
    Over() {
      super("The game is over.", null, false, false);
    }
  }

  /** The turn to answer. Once the session is over, it is the first turn of the next game. */
  volatile Map<String, Object> turn;
  volatile boolean isOver;
  private Thread player;
  private long turnStartedAt;

  Session(Map<String, Object> first) {
    turn = first;
  }

  static long cpuNanos(Thread thread) {
    return THREADS.getThreadCpuTime(thread.getId());
  }

  /** Counts the calling thread. Any others show on the parent's meter. */
  void startClock() {
    player = Thread.currentThread();
    turnStartedAt = cpuNanos(player);
  }

  String text(String field) {
    return (String) turn.get(field);
  }

  /** Ends the turn, and returns when the next one has come or the session is over. */
  void answer(String answer) {
    if (answer.length() <= ANSWER_CHARS) endTurn("answer", answer);
    else fail(Faults.of("error", "The answer has more than " + ANSWER_CHARS + " characters."));
  }

  /** Ends the session, and returns when the next game has come. */
  void fail(Map<String, Object> fault) {
    while (!isOver) endTurn("fault", fault);
  }

  private synchronized void endTurn(String type, Object content) {
    if (isOver) return;
    // Waiting takes no CPU time, so one reading ends this turn and starts the next.
    long now = cpuNanos(player), micros = Math.max(0, now - turnStartedAt) / 1000;
    turnStartedAt = now;
    if (content instanceof String text && text.indexOf('\n') < 0) Pipe.sendLine("=" + micros + " " + text);
    else Pipe.send(Map.of("type", type, type, content, "cpuMs", micros / 1e3));

    String line = Pipe.receiveLine();
    if (line.startsWith(">")) turn.put("input", line.substring(1));
    else {
      turn = Json.object(Json.parse(line));
      isOver = turn.containsKey("seed");
    }
  }
}

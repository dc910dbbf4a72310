package hilltop.host;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Plays several games side by side, from batches of their turns.
 * The games share a loader, and so its compiled code, and each swaps its own static
 * state in for its turn. A bot that prints or exits must play one game at a time.
 */
final class Batches implements Runnable {
  private static final class OpenGame {
    Statics statics;
    Hooks.State hooks;
    FunctionBot player;
  }

  private final Program bot;
  private final Session session;
  private final ClassLoader loader;
  private final Map<Object, OpenGame> games = new HashMap<>();
  private boolean hasStrayed;

  private final InputStream in = InputStream.nullInputStream();
  private final PrintStream out = new PrintStream(new OutputStream() {
    @Override public void write(int value) { hasStrayed = true; }
    @Override public void close() { hasStrayed = true; }
  });

  Batches(Program bot, Session session) throws ReflectiveOperationException {
    loader = bot.freshLoader(session.turn.get("moveCpuMs"));
    this.bot = bot;
    this.session = session;
  }

  @Override
  public void run() {
    System.setIn(in);
    System.setOut(out);
    System.setErr(out);
    session.startClock();
    try {
      while (!session.isOver) {
        List<Object> answers = new ArrayList<>();
        for (Object turn : (List<?>) Json.parse(session.text("input"))) answers.add(play((List<?>) turn));
        session.answer(Json.make(answers));
      }
    } catch (Throwable error) {
      session.fail(Faults.of("error", "A game of a batch went wrong."));
    }
  }

  private List<Object> play(List<?> turn) throws Exception {
    if (turn.size() > 2) games.put(turn.get(0), open((String) turn.get(2)));
    OpenGame game = games.get(turn.get(0));
    game.statics.restore();
    Hooks.state = game.hooks;
    long startedAt = Session.cpuNanos(Thread.currentThread());
    if (game.player == null) game.player = new FunctionBot(bot, loader);
    String answer = game.player.answer((String) turn.get(1));
    long micros = (Session.cpuNanos(Thread.currentThread()) - startedAt) / 1000;
    game.statics.save();
    if (hasStrayed || System.in != in || System.out != out || System.err != out) throw new IllegalStateException();
    return List.of(answer, micros, "");
  }

  private OpenGame open(String seed) {
    OpenGame game = new OpenGame();
    game.statics = bot.copyOfStatics();
    game.hooks = new Hooks.State(seed, code -> hasStrayed = true);
    return game;
  }
}

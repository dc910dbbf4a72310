package hilltop.host;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The runner's side of tracks.ts. The games share a loader, and so its compiled code, and each swaps its own static
 * state in for its turn. A bot that prints or exits must play one game at a time.
 */
final class Trips implements Runnable {
  private static final class Track {
    Statics statics;
    Hooks.State hooks;
    Player player;
  }

  private final Bot bot;
  private final Session session;
  private final ClassLoader loader;
  private final Map<Object, Track> tracks = new HashMap<>();
  private boolean hasStrayed;

  private final InputStream in = InputStream.nullInputStream();
  private final PrintStream out = new PrintStream(new OutputStream() {
    @Override public void write(int value) { hasStrayed = true; }
    @Override public void close() { hasStrayed = true; }
  });

  Trips(Bot bot, Session session) throws ReflectiveOperationException {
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
      session.fail(Faults.of("error", "A game went wrong on its track."));
    }
  }

  private List<Object> play(List<?> turn) throws Exception {
    if (turn.size() > 2) tracks.put(turn.get(0), open((String) turn.get(2)));
    Track track = tracks.get(turn.get(0));
    track.statics.restore();
    Hooks.state = track.hooks;
    long startedAt = Session.cpuNanos(Thread.currentThread());
    if (track.player == null) track.player = new Player(bot, loader);
    String answer = track.player.answer((String) turn.get(1));
    long micros = (Session.cpuNanos(Thread.currentThread()) - startedAt) / 1000;
    track.statics.save();
    if (hasStrayed || System.in != in || System.out != out || System.err != out) throw new IllegalStateException();
    return List.of(answer, micros, "");
  }

  private Track open(String seed) {
    Track track = new Track();
    track.statics = bot.copyOfStatics();
    track.hooks = new Hooks.State(seed, code -> hasStrayed = true);
    return track;
  }
}

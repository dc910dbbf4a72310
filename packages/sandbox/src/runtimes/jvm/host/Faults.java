package hilltop.host;

import java.lang.reflect.InvocationTargetException;
import java.util.HashMap;
import java.util.Map;

/** Makes a `BotFault`, as types.ts has it. */
final class Faults {
  /** The parent makes the exact cuts. These keep a message within its longest line. */
  private static final int MESSAGE_CHARS = 2000;
  private static final int FRAMES = 50;

  static Map<String, Object> of(String kind, String message) {
    return new HashMap<>(Map.of("kind", kind, "message", message));
  }

  static Map<String, Object> thrown(Throwable error, Program bot) {
    try {
      if (error instanceof InvocationTargetException) error = error.getCause();
      if (error instanceof ExceptionInInitializerError && error.getCause() != null) error = error.getCause();
      if (error instanceof OutOfMemoryError) return of("memory", "Out of memory.");
      String message = error.toString();
      return at(error, message.substring(0, Math.min(message.length(), MESSAGE_CHARS)), bot);
    } catch (Throwable another) {
      return of("error", "Threw an exception that can't be described.");
    }
  }

  /** An error with the entrant's own frames of `trace`. */
  static Map<String, Object> at(Throwable trace, String message, Program bot) {
    Map<String, Object> fault = of("error", message);
    StringBuilder stack = new StringBuilder(message);
    int frames = 0;
    for (StackTraceElement frame : trace.getStackTrace()) {
      String file = bot.fileOf(frame.getClassName());
      if (file == null || frame.getLineNumber() < 1 || frames++ >= FRAMES) continue;
      fault.putIfAbsent("file", file);
      fault.putIfAbsent("line", frame.getLineNumber());
      stack.append("\n    at " + frame.getClassName() + "." + frame.getMethodName());
      stack.append(" (" + file + ":" + frame.getLineNumber() + ")");
    }
    if (frames > 0) fault.put("stack", stack.toString());
    return fault;
  }
}

package hilltop.host;

import hilltop.host.ClassFile.Constant;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Tells whether a class uses only parts of the JDK that keep no state, start no thread and open no file.
 * Anything else is allowed too, but the bot then gets a new JVM for each game, and its runner isn't believed.
 */
final class Confinement {
  private static final Pattern HARMLESS = Pattern.compile(String.join("|",
      "\\[",
      "java/lang/(Object|String|StringBuilder|StringBuffer|CharSequence|Math|StrictMath|Number|Integer|Long"
          + "|Short|Byte|Double|Float|Boolean|Character|Enum|Record|Comparable|Iterable|Runnable|AutoCloseable"
          + "|Throwable|\\w*Exception|\\w*Error|runtime/ObjectMethods|invoke/LambdaMetafactory)\\.",
      "java/lang/System\\.(in|out|err|nanoTime|currentTimeMillis|arraycopy|exit|lineSeparator|getProperty):",
      "java/lang/Class\\.(desiredAssertionStatus|getName|getSimpleName):",
      "java/lang/Thread\\.sleep:",
      "java/(util|util/function|util/stream|util/regex|util/concurrent/atomic|math|awt/geom)/[\\w$]+\\.",
      "java/util/concurrent/(ThreadLocalRandom|TimeUnit)\\.",
      "java/awt/(Point|Dimension|Rectangle)\\.",
      "java/nio/charset/StandardCharsets\\.",
      "java/io/((Buffered)?(Reader|Writer|InputStream|OutputStream)|InputStreamReader|OutputStreamWriter"
          + "|DataInputStream|PrintStream|PrintWriter|StreamTokenizer|String(Reader|Writer)|\\w*Exception)\\."));

  private static final Pattern EXCEPTIONS = Pattern.compile(String.join("|",
      "java/util/(Timer|ServiceLoader|\\w*ResourceBundle|\\w*TimeZone|stream/StreamSupport)",
      "java/(io/Print\\w+|util/Formatter)\\.<init>:\\(Ljava/lang/String;",
      "[^.]+\\.(intern:|setDefault:|parallel)"));

  static boolean holds(ClassFile file, Set<String> ownClasses, boolean isProgram) {
    for (Constant constant : file.pool) {
      // A finalizer runs when the collector chooses, perhaps in a later game.
      if (constant.tag == ClassFile.TEXT && constant.text.equals("finalize")) return false;
      if (isProgram && constant.tag == ClassFile.CLASS && catchesTheEnd(file.className(constant))) return false;
      if (!constant.isMember()) continue;
      String signature = file.signature(constant);
      // An own class may have inherited the member, so the exceptions hold for it too.
      if (EXCEPTIONS.matcher(signature).lookingAt()) return false;
      if (signature.startsWith("hilltop/host/")) return false;
      if (!file.isOwn(constant, ownClasses) && !HARMLESS.matcher(signature).lookingAt()) return false;
    }
    return true;
  }

  /** A program is unwound by an Error. A class that catches one, or has a `finally`, names one of these. */
  private static boolean catchesTheEnd(String className) {
    return className.equals("java/lang/Throwable") || className.equals("java/lang/Error");
  }
}

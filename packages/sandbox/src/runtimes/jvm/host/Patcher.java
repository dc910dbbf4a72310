package hilltop.host;

import hilltop.host.ClassFile.Constant;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Points a class at `Hooks`, since the JDK's own chance can't be seeded. No instruction moves. */
final class Patcher {
  private static final String HOOKS = "hilltop/host/Hooks";
  private static final Set<String> HOOKED = Set.of(
      "java/lang/Math.random:()D",
      "java/lang/StrictMath.random:()D",
      "java/util/Collections.shuffle:(Ljava/util/List;)V",
      "java/lang/System.exit:(I)V",
      "java/io/FileDescriptor.in:Ljava/io/FileDescriptor;",
      "java/io/FileDescriptor.out:Ljava/io/FileDescriptor;",
      "java/io/FileDescriptor.err:Ljava/io/FileDescriptor;");
  /** The classes whose instances become those of a subclass in `Hooks`. */
  private static final Map<String, String> SUBCLASSES = Map.of(
      "java/util/Random", "$SeededRandom",
      "java/io/FileInputStream", "$Input",
      "java/io/FileOutputStream", "$Output");

  private static final int IINC = 132, TABLESWITCH = 170, LOOKUPSWITCH = 171, NEW = 187, WIDE = 196;
  /** The length of each instruction, by its opcode, or 0 where it varies. */
  private static final String LENGTHS = "1".repeat(16) + "2323322222" + "1".repeat(28) + "22222" + "1".repeat(73)
      + "3" + "1".repeat(20) + "3".repeat(16) + "200111111" + "333333355" + "3231133110" + "43355";

  static byte[] patch(ClassFile file) throws IOException {
    Map<Character, Character> substitutes = new HashMap<>();
    for (Constant constant : List.copyOf(file.pool)) {
      if (constant.tag == ClassFile.TEXT) {
        constant.text = constant.text.replace("java/util/concurrent/ThreadLocalRandom", HOOKS + "$LocalRandom");
      }
      if (!constant.isMember()) continue;
      String signature = file.signature(constant);
      if (HOOKED.contains(signature)) constant.data.putChar(0, file.addClass(HOOKS));
      String subclass = SUBCLASSES.get(signature.split("\\.<init>:")[0]);
      if (subclass == null) continue;
      char made = constant.data.getChar(0);
      if (!substitutes.containsKey(made)) substitutes.put(made, file.addClass(HOOKS + subclass));
      constant.data.putChar(0, substitutes.get(made));
    }
    substitutes.forEach((from, to) -> substitute(file, from, to));
    return file.toBytes();
  }

  /** Changes what is extended and what is made. Variables keep their type, so any Random still fits them. */
  private static void substitute(ClassFile file, char from, char to) {
    ByteBuffer body = file.body;
    if (body.getChar(4) == from) body.putChar(4, to);
    for (Map.Entry<String, ByteBuffer> method : file.code()) substituteNew(method.getValue(), from, to);
  }

  private static void substituteNew(ByteBuffer code, char from, char to) {
    for (int at = 0; at < code.limit(); at = nextInstruction(code, at)) {
      if ((code.get(at) & 0xff) == NEW && code.getChar(at + 1) == from) code.putChar(at + 1, to);
    }
  }

  static int nextInstruction(ByteBuffer code, int at) {
    int opcode = code.get(at) & 0xff, aligned = (at + 4) & ~3;
    return switch (opcode) {
      case TABLESWITCH -> aligned + 16 + 4 * (code.getInt(aligned + 8) - code.getInt(aligned + 4));
      case LOOKUPSWITCH -> aligned + 8 + 8 * code.getInt(aligned + 4);
      case WIDE -> at + ((code.get(at + 1) & 0xff) == IINC ? 6 : 4);
      default -> at + LENGTHS.charAt(opcode) - '0';
    };
  }
}

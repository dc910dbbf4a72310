package hilltop.host;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A class from javac, with its constant pool open to changes. See chapter 4 of the JVM specification. */
final class ClassFile {
  static final int TEXT = 1, LONG = 5, DOUBLE = 6, CLASS = 7, FIELD = 9, INTERFACE_METHOD = 11;
  /** The size of a constant, by its tag. */
  private static final int[] SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

  static final class Constant {
    int tag;
    String text;
    ByteBuffer data;

    boolean isMember() {
      return tag >= FIELD && tag <= INTERFACE_METHOD;
    }
  }

  /** Unused places hold a constant with the tag 0. */
  final List<Constant> pool = new ArrayList<>();
  /** All that follows the pool. */
  final ByteBuffer body;
  private final byte[] header;

  ClassFile(byte[] bytes) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
    header = in.readNBytes(8);
    int count = in.readUnsignedShort();
    add(0);
    while (pool.size() < count) {
      Constant constant = add(in.readByte());
      if (constant.tag == TEXT) constant.text = in.readUTF();
      else in.readFully(constant.data.array());
      if (constant.tag == LONG || constant.tag == DOUBLE) add(0);
    }
    body = ByteBuffer.wrap(in.readAllBytes());
  }

  String className(Constant type) {
    return follow(type, 0).text;
  }

  String owner(Constant member) {
    return className(follow(member, 0));
  }

  boolean isOwn(Constant member, Set<String> ownClasses) {
    return ownClasses.contains(owner(member).replace('/', '.'));
  }

  /** Each method's instructions, by its name. They are views of `body`. */
  List<Map.Entry<String, ByteBuffer>> code() {
    List<Map.Entry<String, ByteBuffer>> found = new ArrayList<>();
    body.position(8 + 2 * body.getChar(6));
    for (int fieldsThenMethods = 0; fieldsThenMethods < 2; fieldsThenMethods++) {
      for (int members = body.getChar(); members > 0; members--) {
        String name = pool.get(body.getChar(body.position() + 2)).text;
        body.position(body.position() + 6);
        for (int attributes = body.getChar(); attributes > 0; attributes--) {
          boolean isCode = pool.get(body.getChar()).text.equals("Code");
          int length = body.getInt(), start = body.position();
          if (isCode) found.add(Map.entry(name, body.slice(start + 8, body.getInt(start + 4))));
          body.position(start + length);
        }
      }
    }
    return found;
  }

  /** Such as `java/lang/Math.random:()D`. */
  String signature(Constant member) {
    Constant nameAndType = follow(member, 2);
    return owner(member) + "." + follow(nameAndType, 0).text + ":" + follow(nameAndType, 2).text;
  }

  /** Adds a class to the constant pool, and returns its index. */
  char addClass(String name) {
    add(TEXT).text = name;
    add(CLASS).data.putChar(0, (char) (pool.size() - 2));
    return (char) (pool.size() - 1);
  }

  byte[] toBytes() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.write(header);
    out.writeShort(pool.size());
    for (Constant constant : pool) {
      if (constant.tag != 0) out.writeByte(constant.tag);
      if (constant.tag == TEXT) out.writeUTF(constant.text);
      else out.write(constant.data.array());
    }
    out.write(body.array());
    return bytes.toByteArray();
  }

  private Constant follow(Constant constant, int offset) {
    return pool.get(constant.data.getChar(offset));
  }

  private Constant add(int tag) {
    Constant constant = new Constant();
    constant.tag = tag;
    constant.data = ByteBuffer.allocate(SIZES[tag]);
    pool.add(constant);
    return constant;
  }
}

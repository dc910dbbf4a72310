package hilltop.host;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** JSON as Maps, Lists and boxed values. It reads only what the server wrote, so it checks nothing. */
final class Json {
  private final String text;
  private int at;

  private Json(String text) {
    this.text = text;
  }

  static Object parse(String text) {
    return new Json(text).value();
  }

  @SuppressWarnings("unchecked")
  static Map<String, Object> object(Object value) {
    return (Map<String, Object>) value;
  }

  /** A value that JSON has no form for is written as its class's name, which no game accepts. */
  static String make(Object value) {
    return write(value, new StringBuilder()).toString();
  }

  private Object value() {
    int start = at;
    switch (text.charAt(at++)) {
      case '"':
        return string();
      case '[':
        List<Object> list = new ArrayList<>();
        while (hasMore()) list.add(value());
        return list;
      case '{':
        Map<Object, Object> map = new LinkedHashMap<>();
        while (hasMore()) {
          Object key = value();
          at++;
          map.put(key, value());
        }
        return map;
      default:
        while (at < text.length() && ",]}".indexOf(text.charAt(at)) < 0) at++;
        return literal(text.substring(start, at));
    }
  }

  private boolean hasMore() {
    char next = text.charAt(at);
    if (",]}".indexOf(next) >= 0) at++;
    return next != ']' && next != '}';
  }

  private String string() {
    StringBuilder result = new StringBuilder();
    for (char next; (next = text.charAt(at++)) != '"'; ) {
      if (next != '\\') result.append(next);
      else if ((next = text.charAt(at++)) == 'u') result.append((char) Integer.parseInt(text, at, at += 4, 16));
      else result.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(next)));
    }
    return result.toString();
  }

  private static Object literal(String word) {
    if (word.equals("null")) return null;
    if (word.equals("true") || word.equals("false")) return Boolean.valueOf(word);
    double number = Double.parseDouble(word);
    if (number == (int) number) return (int) number;
    if (number == Math.rint(number) && Math.abs(number) <= 0x1p53) return (long) number;
    return number;
  }

  private static StringBuilder write(Object value, StringBuilder out) {
    if (value == null || value instanceof Number || value instanceof Boolean) return out.append(value);
    if (value instanceof CharSequence || value instanceof Character || value instanceof Enum) {
      return quote(value.toString(), out);
    }
    if (value instanceof Map<?, ?> map) {
      out.append('{');
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        write(entry.getValue(), quote(String.valueOf(entry.getKey()), out).append(':')).append(',');
      }
      return close(out, '}');
    }
    if (value instanceof Iterable<?> items) {
      out.append('[');
      for (Object item : items) write(item, out).append(',');
      return close(out, ']');
    }
    if (!value.getClass().isArray()) return out.append("a ").append(value.getClass().getName());
    out.append('[');
    for (int index = 0; index < Array.getLength(value); index++) write(Array.get(value, index), out).append(',');
    return close(out, ']');
  }

  private static StringBuilder close(StringBuilder out, char bracket) {
    if (out.charAt(out.length() - 1) == ',') out.setLength(out.length() - 1);
    return out.append(bracket);
  }

  private static StringBuilder quote(String text, StringBuilder out) {
    out.append('"');
    for (char next : text.toCharArray()) {
      if (next == '"' || next == '\\') out.append('\\').append(next);
      else if (next >= ' ' && !Character.isSurrogate(next)) out.append(next);
      else out.append("\\u").append(Integer.toHexString(0x10000 | next), 1, 5);
    }
    return out.append('"');
  }
}

package hilltop.host;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;

import static java.nio.charset.StandardCharsets.UTF_8;

/** The runner's end of its pipes, which speak as messages.ts says. */
final class Pipe {
  private static final BufferedReader IN =
      new BufferedReader(new InputStreamReader(new FileInputStream(FileDescriptor.in), UTF_8));
  private static final OutputStream OUT = new FileOutputStream(FileDescriptor.out);

  static Map<String, Object> receive() {
    return Json.object(Json.parse(receiveLine()));
  }

  static void send(Map<String, Object> message) {
    sendLine(Json.make(message));
  }

  static String receiveLine() {
    try {
      String line = IN.readLine();
      if (line == null) Runtime.getRuntime().halt(0);
      return line;
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  static synchronized void sendLine(String line) {
    try {
      OUT.write((line + "\n").getBytes(UTF_8));
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}

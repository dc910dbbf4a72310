package hilltop.host;

import java.io.IOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;

/** An artefact, as `Compiler` wrote it, made ready to play. Nothing here runs the bot's code. */
final class Bot {
  final String main;
  final boolean isProgram;
  /** Whether all that it can change goes away with its class loader. */
  final boolean isConfined;
  private final Map<String, Object> files;
  private final Map<String, byte[]> classes = new HashMap<>();

  Bot(Map<String, Object> artefact) throws IOException {
    if (!artefact.get("format").equals(1)) {
      throw new IOException("This release can't play artefact format " + artefact.get("format") + ".");
    }
    main = (String) artefact.get("main");
    isProgram = artefact.get("style").equals("program");
    files = Json.object(artefact.get("files"));
    Map<String, Object> encoded = Json.object(artefact.get("classes"));
    boolean staysInside = true;
    for (String name : encoded.keySet()) {
      ClassFile file = new ClassFile(Base64.getDecoder().decode((String) encoded.get(name)));
      staysInside &= Confinement.holds(file, encoded.keySet(), isProgram);
      classes.put(name, Patcher.patch(file));
    }
    isConfined = staysInside;
  }

  boolean has(String className) {
    return classes.containsKey(className);
  }

  /** The uploaded file that a class came from, or null for the kit's and the JDK's. */
  String fileOf(String className) {
    return (String) files.get(className);
  }

  /** It sees the bot, its kit, the hooks and the JDK. */
  ClassLoader newLoader() {
    return new ClassLoader(ClassLoader.getPlatformClassLoader()) {
      @Override
      protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (name.startsWith(Hooks.class.getName())) return Class.forName(name);
        byte[] code = classes.get(name);
        if (code == null) return super.loadClass(name, resolve);
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, code, 0, code.length);
      }
    };
  }
}

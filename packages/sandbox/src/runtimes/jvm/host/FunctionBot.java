package hilltop.host;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** The instance of a function bot that plays one game. */
final class FunctionBot {
  private final Method wrapView;
  private final Method takeTurn;
  private final Object instance;

  FunctionBot(Program bot, ClassLoader loader) throws Exception {
    wrapView = bot.has(Game.KIT) ? loader.loadClass(Game.KIT).getMethod("wrapView", Object.class) : null;
    Class<?> type = loader.loadClass(bot.main);
    takeTurn = findTakeTurn(type, wrapView == null ? null : wrapView.getReturnType());
    instance = Modifier.isStatic(takeTurn.getModifiers()) ? null : instantiate(type);
  }

  String answer(String input) throws Exception {
    Object view = Json.parse(input);
    return Json.make(takeTurn.invoke(instance, wrapView == null ? view : wrapView.invoke(null, view)));
  }

  private static Method findTakeTurn(Class<?> type, Class<?> view) throws NoSuchMethodException {
    for (Method[] methods : new Method[][] {type.getMethods(), type.getDeclaredMethods()}) {
      for (Method method : methods) {
        if (!method.getName().equals("takeTurn") || method.getParameterCount() != 1) continue;
        if (view != null && !method.getParameterTypes()[0].isAssignableFrom(view)) continue;
        method.setAccessible(true);
        return method;
      }
    }
    throw new NoSuchMethodException("Make takeTurn public.");
  }

  private static Object instantiate(Class<?> type) throws Exception {
    Constructor<?> constructor = type.getDeclaredConstructor();
    constructor.setAccessible(true);
    return constructor.newInstance();
  }
}

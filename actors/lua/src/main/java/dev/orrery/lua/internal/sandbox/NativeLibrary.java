package dev.orrery.lua.internal.sandbox;

import dev.orrery.persistence.internal.jni.UnpackedLibraries;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import party.iroiro.luajava.Lua;
import party.iroiro.luajava.LuaNatives;

/**
 * Loads the native library of a Lua. LuaJava leaves that to libGDX's loader, which has two faults.
 * For each class loader but the first it unpacks another copy, and never deletes it. And as a named
 * module it looks for the library in its own jar alone.
 */
final class NativeLibrary {
  /**
   * The class of libGDX's loader. Its jar has no module name, so no module can safely require it.
   */
  private static final String LOADER = "com.badlogic.gdx.utils.SharedLibraryLoader";

  private static final Map<String, LuaNatives> LOADED = new ConcurrentHashMap<>();

  private NativeLibrary() {}

  /** Opens a state, and first loads the library of that name, if it is the first state. */
  static Lua open(String name, Class<? extends LuaNatives> binding, Supplier<Lua> state) {
    LOADED.computeIfAbsent(
        name, unused -> UnpackedLibraries.deleteAfter(() -> load(name, binding, state)));
    return state.get();
  }

  private static LuaNatives load(String name, Class<?> binding, Supplier<Lua> state) {
    try {
      Class<?> loader = Class.forName(LOADER, true, binding.getClassLoader());
      if (loader.getModule().isNamed()) {
        loadFromOtherJar(name, binding, loader);
      }
    } catch (InvocationTargetException e) {
      throw new LinkageError(String.valueOf(e.getCause()), e);
    } catch (ReflectiveOperationException | IOException | URISyntaxException e) {
      throw new LinkageError(e.toString(), e);
    }
    try (Lua first = state.get()) {
      return first.getLuaNatives();
    }
  }

  /** Does what the binding's constructor would, but tells the loader which jar to read. */
  @SuppressWarnings("unchecked")
  private static void loadFromOtherJar(String name, Class<?> binding, Class<?> loader)
      throws ReflectiveOperationException, IOException, URISyntaxException {
    Object file =
        loader
            .getMethod("mapLibraryName", String.class)
            .invoke(loader.getConstructor().newInstance(), name);
    URL library = loader.getClassLoader().getResource(file.toString());
    if (library == null) {
      throw new LinkageError("no jar on the module path has " + file);
    }
    Path jar = Path.of(((JarURLConnection) library.openConnection()).getJarFileURL().toURI());
    loader
        .getMethod("load", String.class)
        .invoke(loader.getConstructor(String.class).newInstance(jar.toString()), name);

    Method bind = binding.getDeclaredMethod("initBindings");
    bind.setAccessible(true);
    if (!bind.invoke(null).equals(0)) {
      throw new LinkageError(file + " does not fit " + binding.getName());
    }
    Field loaded = binding.getDeclaredField("loaded");
    loaded.setAccessible(true);
    ((AtomicReference<Object>) loaded.get(null)).set(file);
  }
}

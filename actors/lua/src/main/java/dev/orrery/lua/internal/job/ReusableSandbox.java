package dev.orrery.lua.internal.job;

import dev.orrery.lua.internal.library.LuaLibrary;
import dev.orrery.lua.internal.library.ScriptFolder;
import dev.orrery.lua.internal.library.ScriptFolder.Source;
import dev.orrery.lua.internal.sandbox.CallContext;
import dev.orrery.lua.internal.sandbox.HostCall;
import dev.orrery.lua.internal.sandbox.LuaLimits;
import dev.orrery.lua.internal.sandbox.Sandbox;
import dev.orrery.lua.internal.value.CompiledFunction;
import dev.orrery.lua.internal.value.LuaStrings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs functions one after another, each as if in a new Lua state with the preloaded files. Any
 * thread may close it.
 *
 * <p>A new state for each job would cost a hundred times the job. So {@code job.lua} drops the
 * globals that a job sets, and compares whatever the job reached with a record made after
 * preloading. A state that differs, or that a limit has stopped, is thrown away.
 */
public final class ReusableSandbox {
  private static final int MAX_ORIGINS = 256;

  private final Map<Object, String> origins = new HashMap<>();
  private final LuaLibrary library;
  private final LuaLimits limits;
  private final List<Source> files;
  private final @Nullable Consumer<Sandbox> world;
  private volatile @Nullable Sandbox current;
  private volatile boolean closed;

  /** The folder of the file that is being preloaded, or null at other times. */
  private @Nullable ScriptFolder folder;

  /** Where {@code require} looks, for the file or the function that is running. */
  private List<ScriptFolder> searched = List.of();

  private final ModuleFunctions modules = new ModuleFunctions(() -> searched, module -> {});
  private int preloadedFolders;

  /**
   * Creates the first Lua state.
   *
   * @param world registers the functions of commands or generators, and is null for jobs. Those
   *     hold up the tick, so they keep the count hook under LuaJIT too.
   * @throws LuaException if a preloaded file fails
   */
  public ReusableSandbox(
      LuaLibrary library, LuaLimits limits, List<Source> files, @Nullable Consumer<Sandbox> world) {
    this.library = library;
    this.limits = limits;
    this.files = files;
    this.world = world;
    current = prepare();
  }

  /**
   * Calls a {@link CompiledFunction}, or a function by its name, and returns all its results.
   *
   * @param folders where {@code require} looks
   */
  public List<@Nullable Object> run(
      CallContext context,
      List<ScriptFolder> folders,
      Object function,
      List<@Nullable Object> arguments,
      boolean needsValue) {
    searched = folders;
    List<@Nullable Object> all = new ArrayList<>(arguments.size() + 2);
    all.add(forLua(function));
    all.add(needsValue);
    all.addAll(arguments);
    return call(context, "job", all);
  }

  /** Where a function is defined, as {@code "file:line: "}, or an empty string if unknown. */
  String originOf(Object function) {
    String origin = origins.get(function);
    if (origin == null) {
      if (origins.size() == MAX_ORIGINS) {
        origins.clear();
      }
      List<@Nullable Object> found =
          call(CallContext.withoutWorld(() -> closed), "origin", List.of(forLua(function)));
      origin = LuaStrings.toJava(String.valueOf(found.get(0)));
      origins.put(function, origin);
    }
    return origin;
  }

  public void close() {
    closed = true;
    Sandbox sandbox = current;
    if (sandbox != null) {
      sandbox.close();
    }
  }

  private static Object forLua(Object function) {
    return function instanceof String name ? LuaStrings.toLua(name) : function;
  }

  private List<@Nullable Object> call(
      CallContext context, String entry, List<? extends @Nullable Object> arguments) {
    Sandbox sandbox = current;
    if (sandbox == null) {
      sandbox = prepare();
      current = sandbox;
    }
    try {
      return sandbox.run(context, entry, arguments);
    } finally {
      modules.keepFolders(preloadedFolders);
      if (closed || sandbox.wasStopped() || !sandbox.callUnguarded("reset")) {
        current = null;
        sandbox.close();
      }
    }
  }

  private Sandbox prepare() {
    List<ScriptFolder> ofJob = searched;
    Sandbox sandbox = new Sandbox(library.settings.dialect(), limits, world != null, true);
    try {
      library.install(sandbox, () -> {});
      if (world != null) {
        world.accept(sandbox);
      }
      sandbox.define("file", this::readFile);
      modules.keepFolders(0);
      modules.register(sandbox);
      sandbox.install("job");
      for (Source file : files) {
        folder = file.folder();
        searched = List.of(folder);
        sandbox.run(CallContext.withoutWorld(() -> closed), "preload", List.of(file.chunk()));
      }
      folder = null;
      searched = ofJob;
      preloadedFolders = modules.folderCount();
      sandbox.callUnguarded("seal");
      return sandbox;
    } catch (RuntimeException | Error e) {
      sandbox.close();
      throw e;
    }
  }

  private void readFile(HostCall call) {
    if (folder == null) {
      throw new IllegalStateException(
          "dofile is too late here: it is only for the time while a file is being preloaded");
    }
    call.push(folder.get(call.text(1, "the path")));
  }
}

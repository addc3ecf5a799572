package dev.orrery.lua.internal.job;

import dev.orrery.Kind;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.job.Extension;
import dev.orrery.lua.LuaFunction;
import dev.orrery.lua.LuaValue;
import dev.orrery.lua.internal.library.LuaLibrary;
import dev.orrery.lua.internal.library.LuaSettings;
import dev.orrery.lua.internal.library.ScriptFolder.Source;
import dev.orrery.lua.internal.library.ScriptOutput;
import dev.orrery.lua.internal.sandbox.Chunk;
import dev.orrery.lua.internal.sandbox.Dialect;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The functions, files and scripts that are registered with an engine. They are fixed once a world
 * has been opened with the engine.
 *
 * <p>It has a lock because users may register, build models and start simulations on any threads.
 */
public final class EngineDef implements Extension {
  private static final Pattern RESERVED = Pattern.compile("(orrery|dim|world)(\\..*)?");
  private static final Pattern GLOBAL = Pattern.compile("[A-Za-z_]\\w*+(\\.[A-Za-z_]\\w*+){0,8}");

  private final Map<String, LuaFunction> functions = new LinkedHashMap<>();
  private final List<Source> preloads = new ArrayList<>();
  private final Map<String, Script> commands = new TreeMap<>();
  private final IdentityHashMap<Kind, Map<String, LuaValue>> presets = new IdentityHashMap<>();
  private final Map<String, String> digests = new TreeMap<>();
  private volatile @Nullable Mods mods;
  private @Nullable OutputStream out;
  private boolean started;

  /** A script. The script package implements it, and depends on this one. */
  public interface Script {
    Chunk chunk();
  }

  /** The engine's mods, which the script package implements too. */
  public interface Mods {
    /** The names, in the order in which the mods run. */
    List<String> names();
  }

  public synchronized void addFunction(String name, LuaFunction function) {
    checkNotStarted("function " + name);
    if (!GLOBAL.matcher(name).matches()) {
      throw new IllegalArgumentException(
          Names.quote(name) + " is not a Lua name, such as height or terrain.height");
    }
    if (RESERVED.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "cannot register a function as "
              + name
              + ", since orrery, dim and world are Orrery's own tables");
    }
    if (functions.putIfAbsent(name, Objects.requireNonNull(function, "function")) != null) {
      throw new IllegalArgumentException("the engine already has a function " + name);
    }
  }

  public synchronized void addPreload(Source file) {
    checkNotStarted(file.chunk().name());
    preloads.add(file);
    addDigest(file.chunk());
  }

  public synchronized void printTo(OutputStream stream) {
    checkNotStarted("a stream");
    out = Objects.requireNonNull(stream, "out");
  }

  /**
   * Registers what a script declares.
   *
   * @param added the names of its commands
   * @param initialValues for each of its kinds, the values that differ from the fields' own
   */
  public synchronized void addScript(
      Script script,
      Set<String> added,
      IdentityHashMap<Kind, Map<String, LuaValue>> initialValues) {
    checkNotStarted(script.chunk().name());
    for (String name : added) {
      if (commands.containsKey(name)) {
        throw new IllegalArgumentException(
            "%s declares the command %s, as another script of this engine does"
                .formatted(script.chunk(), Names.quote(name)));
      }
    }
    added.forEach(name -> commands.put(name, script));
    presets.putAll(initialValues);
    addDigest(script.chunk());
  }

  /** Registers the mods. Their files get no digest, since a world holds its own copy of them. */
  public synchronized void addMods(
      Mods added, IdentityHashMap<Kind, Map<String, LuaValue>> initialValues) {
    checkNotStarted("mods");
    if (mods != null) {
      throw new IllegalArgumentException("an engine takes one folder of mods, and has one already");
    }
    mods = added;
    presets.putAll(initialValues);
  }

  public @Nullable Mods mods() {
    return mods;
  }

  public synchronized Map<String, LuaValue> presetsOf(Kind kind) {
    return presets.getOrDefault(kind, Map.of());
  }

  /** The script that declares a command. Only a running world asks, so this needs no lock. */
  public Script scriptOf(String name) {
    return Names.find("command", name, commands);
  }

  /** Throws unless there is a command of that name. */
  public void requireCommand(String name) {
    Objects.requireNonNull(scriptOf(name));
  }

  /** A library that prints nothing and shares no data, for a script's dry run. */
  public synchronized LuaLibrary silentLibrary() {
    return new LuaLibrary(
        LuaSettings.of(null), ScriptOutput.SILENT, new LinkedHashMap<>(functions));
  }

  @Override
  public Extension.JobService open(@Nullable Object settings) {
    synchronized (this) {
      started = true;
    }
    LuaSettings own = LuaSettings.of(settings);
    if (!preloads.isEmpty() || !functions.isEmpty() || own.dialect() != Dialect.LUA51) {
      // Load them once now, so that a mistake in them stops the start, and not each job.
      new ReusableSandbox(
              new LuaLibrary(own, ScriptOutput.SILENT, functions), own.job(), preloads, null)
          .close();
    }
    return new LuaService(this, new LuaLibrary(own, new ScriptOutput(out), functions), preloads);
  }

  @Override
  public synchronized Map<String, String> describe() {
    Map<String, String> parts = new TreeMap<>(digests);
    parts.put("the Lua functions", new TreeSet<>(functions.keySet()).toString());
    Mods present = mods;
    if (present != null) {
      parts.put("the Lua mods", present.names().toString());
    }
    return parts;
  }

  /** Records a file's hash under its name alone, since its folder may differ between machines. */
  private void addDigest(Chunk chunk) {
    String name = "Lua file " + Names.quote(chunk.name().replaceFirst(".*[/\\\\]", ""));
    String digest =
        "hash " + Long.toHexString(new Hasher().add(chunk.bytes().replace("\r", "")).value());
    digests.merge(name, digest, (first, second) -> first + ", " + second);
  }

  private void checkNotStarted(String what) {
    if (started) {
      throw new IllegalStateException(
          "cannot register " + what + ": the engine has started, and all workers must be alike");
    }
  }
}

package dev.orrery.lua.internal.job;

import dev.orrery.Job;
import dev.orrery.internal.job.JobRunner;
import dev.orrery.internal.job.JobService;
import dev.orrery.lua.LuaJob;
import dev.orrery.lua.internal.library.Library;
import dev.orrery.lua.internal.value.Code;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An engine in one world. */
public final class LuaService implements JobService {
  /** For a job that no guard can stop, as in a Java function. */
  private static final Duration GRACE = Duration.ofSeconds(1);

  public final EngineDef engine;
  public final Library library;
  public final List<Preload> preloads;

  private final Kit bare;
  private final Map<Integer, Kit> kits = new ConcurrentHashMap<>();
  private final Map<List<Preload>, List<Preload>> fileLists = new ConcurrentHashMap<>();
  private @Nullable Bench commands;
  private boolean closed;

  /** What runs the world's Lua commands. */
  public interface Bench {
    void close();
  }

  LuaService(EngineDef engine, Library library, List<Preload> preloads) {
    this.engine = engine;
    this.library = library;
    this.preloads = preloads;
    bare = new Kit(preloads, Map.of());
    fileLists.put(preloads, preloads);
  }

  /** Gives a dimension's jobs more files, and functions by name. */
  public void equip(int ordinal, List<Preload> files, Map<String, Code> functions) {
    List<Preload> all = Stream.concat(preloads.stream(), files.stream()).toList();
    kits.put(ordinal, new Kit(fileLists.computeIfAbsent(all, same -> same), functions));
  }

  public void forget(int ordinal) {
    kits.remove(ordinal);
  }

  /** The bench for commands, which is made when the first one runs. */
  public synchronized Bench commands(Supplier<Bench> maker) {
    if (closed) {
      throw new IllegalStateException("the simulation is closed");
    }
    commands = commands == null ? maker.get() : commands;
    return commands;
  }

  Kit kitOf(int ordinal) {
    return kits.getOrDefault(ordinal, bare);
  }

  @Override
  public boolean takes(Job<?> job) {
    return job instanceof Chore || job instanceof LuaTask || job instanceof LuaJob;
  }

  @Override
  public String lane() {
    return "lua";
  }

  @Override
  public int workers() {
    return library.settings.workers();
  }

  @Override
  public Duration giveUpAfter() {
    return library.settings.job().timeout().plus(GRACE);
  }

  @Override
  public JobRunner newRunner() {
    return new LuaPerformer(this);
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (commands != null) {
      commands.close();
    }
  }
}

package dev.orrery.lua.internal.job;

import dev.orrery.Job;
import dev.orrery.internal.job.Extension;
import dev.orrery.lua.LuaJob;
import dev.orrery.lua.internal.library.LuaLibrary;
import dev.orrery.lua.internal.library.ScriptFolder.Source;
import dev.orrery.lua.internal.value.CompiledFunction;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of an engine that belongs to one world. Its lock is there because any thread may close
 * the world while the first Lua command is starting.
 */
public final class LuaService implements Extension.JobService {
  /** How long after its timeout a job is given up on, if it is stuck as in a Java function. */
  private static final Duration GRACE = Duration.ofSeconds(1);

  public final EngineDef engine;
  public final LuaLibrary library;
  public final List<Source> preloads;

  private final JobCode engineCode;
  private final Map<Integer, JobCode> jobCode = new ConcurrentHashMap<>();
  private final Map<List<Source>, List<Source>> fileLists = new ConcurrentHashMap<>();
  private @Nullable CommandRunner commands;
  private boolean closed;

  /**
   * The code that one dimension's jobs can use.
   *
   * @param files the engine's preloaded files, and then the script's. Equal lists are one object,
   *     so a worker finds its Lua state by identity.
   * @param functions the jobs that the script declares, by name
   */
  record JobCode(List<Source> files, Map<String, CompiledFunction> functions) {}

  /** Runs the world's Lua commands. The script package implements it, and depends on this one. */
  public interface CommandRunner {
    void close();
  }

  LuaService(EngineDef engine, LuaLibrary library, List<Source> preloads) {
    this.engine = engine;
    this.library = library;
    this.preloads = preloads;
    engineCode = new JobCode(preloads, Map.of());
    fileLists.put(preloads, preloads);
  }

  /** Gives a dimension's jobs its script's preloaded files and declared functions. */
  public void setJobCode(int ordinal, List<Source> files, Map<String, CompiledFunction> functions) {
    List<Source> all = Stream.concat(preloads.stream(), files.stream()).toList();
    jobCode.put(ordinal, new JobCode(fileLists.computeIfAbsent(all, same -> same), functions));
  }

  public void removeJobCode(int ordinal) {
    jobCode.remove(ordinal);
  }

  /** The runner of commands, which is made when the first command runs. */
  public synchronized CommandRunner commands(Supplier<CommandRunner> maker) {
    if (closed) {
      throw new IllegalStateException("the simulation is closed");
    }
    commands = commands == null ? maker.get() : commands;
    return commands;
  }

  JobCode jobCodeOf(int ordinal) {
    return jobCode.getOrDefault(ordinal, engineCode);
  }

  @Override
  public boolean takes(Job<?> job) {
    return job instanceof FunctionJob || job instanceof LuaTask || job instanceof LuaJob;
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
  public Extension.JobRunner newRunner() {
    return new LuaJobRunner(this);
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (commands != null) {
      commands.close();
    }
  }
}

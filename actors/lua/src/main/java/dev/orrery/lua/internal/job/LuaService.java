package dev.orrery.lua.internal.job;

import dev.orrery.Job;
import dev.orrery.internal.job.Extension;
import dev.orrery.lua.LuaJob;
import dev.orrery.lua.internal.library.LuaLibrary;
import dev.orrery.lua.internal.library.ScriptFolder;
import dev.orrery.lua.internal.library.ScriptFolder.Source;
import dev.orrery.lua.internal.value.CompiledFunction;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of an engine that belongs to one world. It has a lock because dimensions load their
 * scripts on several threads, and any thread may close the world.
 */
public final class LuaService implements Extension.JobService {
  /** How long after its timeout a job is given up on, if it is stuck as in a Java function. */
  private static final Duration GRACE = Duration.ofSeconds(1);

  public final EngineDef engine;
  public final LuaLibrary library;
  public final List<Source> preloads;

  private final JobCode engineCode;
  private final Map<JobOwner, JobCode> jobCode = new ConcurrentHashMap<>();
  private final Map<List<Source>, List<Source>> fileLists = new HashMap<>();
  private final Map<Class<?>, Part> parts = new HashMap<>();
  private boolean closed;

  /**
   * The code that one script's jobs can use.
   *
   * @param files the engine's preloaded files, and then the script's. Equal lists are one object,
   *     so a worker finds its Lua state by identity.
   * @param functions the jobs that the script declares, by name
   * @param folders where {@code require} looks
   */
  record JobCode(
      List<Source> files, Map<String, CompiledFunction> functions, List<ScriptFolder> folders) {}

  /** Lua states that the script package keeps for the world, and that must end with it. */
  public interface Part {
    void close();
  }

  LuaService(EngineDef engine, LuaLibrary library, List<Source> preloads) {
    this.engine = engine;
    this.library = library;
    this.preloads = preloads;
    engineCode =
        new JobCode(preloads, Map.of(), preloads.stream().map(Source::folder).distinct().toList());
  }

  /** Gives a script's jobs its preloaded files, its declared functions and its folder. */
  public synchronized void setJobCode(
      JobOwner owner,
      List<Source> files,
      Map<String, CompiledFunction> functions,
      ScriptFolder folder) {
    List<Source> all =
        files.isEmpty()
            ? preloads
            : fileLists.computeIfAbsent(
                Stream.concat(preloads.stream(), files.stream()).toList(), same -> same);
    jobCode.put(owner, new JobCode(all, functions, List.of(folder)));
  }

  /** Forgets a script, and its files unless another uses them, or each reload would add a list. */
  public synchronized void removeJobCode(JobOwner owner) {
    JobCode gone = jobCode.remove(owner);
    if (gone != null
        && fileLists.containsKey(gone.files())
        && jobCode.values().stream().noneMatch(code -> code.files().equals(gone.files()))) {
      fileLists.remove(gone.files());
    }
  }

  /** The world's part of that class, which is made on first use. */
  public synchronized <P extends Part> P part(Class<P> type, Supplier<P> maker) {
    if (closed) {
      throw new IllegalStateException("the simulation is closed");
    }
    return type.cast(parts.computeIfAbsent(type, unused -> maker.get()));
  }

  /** Null for a version of a mod that is not running. */
  @Nullable JobCode jobCodeOf(JobOwner owner) {
    return jobCode.getOrDefault(owner, owner.mod().isEmpty() ? engineCode : null);
  }

  @Override
  public boolean takes(Job<?> job) {
    return job instanceof FunctionJob
        || job instanceof LuaTask
        || job instanceof ModTask
        || job instanceof LuaJob;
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
    parts.values().forEach(Part::close);
  }
}

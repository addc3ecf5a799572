package dev.orrery.lua.internal.script;

import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.Outcome;
import dev.orrery.RandomStream;
import dev.orrery.internal.job.DimensionInternals;
import dev.orrery.lua.internal.library.Library;
import dev.orrery.lua.internal.state.Chunk;
import dev.orrery.lua.internal.state.Dialect;
import dev.orrery.lua.internal.state.Occasion;
import dev.orrery.lua.internal.state.Sandbox;
import dev.orrery.lua.internal.value.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/** One Lua state with all the functions of a script. */
final class Interpreter implements AutoCloseable {
  final Scene scene = new Scene();
  final StorageFunctions storage = new StorageFunctions(scene);
  final Loading loading;
  final Variables variables;
  final boolean checksSizes;

  private final ScriptDef script;
  private final Library library;
  private final Sandbox lua;
  private @Nullable Lexicon lexicon;
  private Runnable onSpent = () -> {};
  private volatile boolean closed;

  /** The names of the functions that are yet to run for the occasion under way. */
  private Iterator<String> comingHooks = Collections.emptyIterator();

  Interpreter(ScriptDef script, Library library, Dialect dialect, boolean checksSizes) {
    this.checksSizes = checksSizes;
    this.script = script;
    this.library = library;
    loading = new Loading(script, scene, dialect);
    lua = new Sandbox(dialect, library.settings.script(), true, checksSizes);
    variables = new Variables(lua, library.settings.script());
    try {
      library.install(lua, loading::launchJobs);
      loading.offer(lua);
      new DimensionFunctions(script, scene, this::lexicon).offer(lua);
      lua.defineAim("aim_hook", () -> scene.inside().timeAs(comingHooks.next()));
      lua.install("script");
      new EntityFunctions(scene, this::lexicon).offer(lua);
      new JobFunctions(scene, library.settings.backlogBytes(), this::deliver).offer(lua);
      storage.offer(lua);
    } catch (RuntimeException | Error e) {
      lua.close();
      throw e;
    }
  }

  /** Has something run after a call has run out of memory, before the state is freed. */
  void onSpent(Runnable action) {
    onSpent = action;
  }

  /** Whether it is open, and no call is under way. */
  boolean isIdle() {
    return !closed && !lua.isInUse();
  }

  boolean isClosed() {
    return closed;
  }

  /** Runs the script's own file. */
  void load(Dimension dimension) {
    variables.beforeFile();
    scene.enter(dimension);
    try {
      // The file runs at every start, and what it draws must be the same each time.
      RandomStream random = scene.inside().timelessRandom(Occasion.STREAM);
      run(dimension, () -> random, "load", script.chunk, EntityFunctions.placesOf(lexicon()));
      scene.enter(dimension);
      loading.end();
      variables.afterFile();
    } finally {
      scene.leave();
    }
  }

  void runWithNoWorld(String entry, Chunk chunk) {
    Supplier<RandomStream> random = () -> scene.dimension().random(Occasion.STREAM);
    lua.run(new Occasion(random, () -> false, null, 0), entry, List.of(chunk));
  }

  /** Calls the functions for an occasion, and gives the first answer. */
  @Nullable Object runHooks(Dimension dimension, String key, @Nullable Object... arguments) {
    if (!loading.hasHook(key)) {
      return null;
    }
    @Nullable Object[] all = new Object[arguments.length + 1];
    all[0] = Text.toLua(key);
    System.arraycopy(arguments, 0, all, 1, arguments.length);
    boolean onEntity = arguments.length > 0 && arguments[0] instanceof Entity;
    comingHooks = loading.hookNames(key).iterator();
    List<@Nullable Object> answers = run(dimension, onEntity ? "entity_hook" : "hook", all);
    return answers.isEmpty() ? null : answers.get(0);
  }

  /** Calls an entry. An {@link Entity} among the arguments becomes its number. */
  List<@Nullable Object> run(Dimension dimension, String entry, @Nullable Object... arguments) {
    return run(dimension, () -> dimension.random(Occasion.STREAM), entry, arguments);
  }

  private List<@Nullable Object> run(
      Dimension dimension,
      Supplier<RandomStream> random,
      String entry,
      @Nullable Object... arguments) {
    DimensionInternals inside = (DimensionInternals) dimension;
    Occasion occasion = new Occasion(random, () -> false, inside.limiter(), inside.ordinal());
    scene.enter(dimension);
    variables.touch();
    try {
      List<@Nullable Object> values = Arrays.asList(arguments);
      values.replaceAll(value -> value instanceof Entity entity ? scene.numberOf(entity) : value);
      return lua.run(occasion, entry, values);
    } finally {
      scene.leave();
      if (lua.isSpent() && inside.failsAlone() && variables.leaveRoom()) {
        lua.rearm();
      } else if (lua.isSpent()) {
        onSpent.run();
        close();
      }
    }
  }

  @Override
  public void close() {
    closed = true;
    lua.close();
  }

  private void deliver(
      Dimension dimension, double number, Outcome<List<@Nullable Object>> outcome) {
    if (closed) {
      library.voice.log(Level.WARN, script.chunk + " has lost a job's callback with its globals");
      return;
    }
    List<@Nullable Object> arguments = new ArrayList<>(List.of(number, outcome.succeeded()));
    if (outcome.succeeded()) {
      arguments.addAll(outcome.result());
    } else {
      arguments.add(Text.toLua(outcome.reason()));
    }
    run(dimension, "deliver", arguments.toArray());
  }

  private Lexicon lexicon() {
    if (lexicon == null) {
      lexicon = new Lexicon(scene.inside().model(), script.engine);
    }
    return lexicon;
  }
}

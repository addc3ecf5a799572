package dev.orrery.lua.internal.script;

import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.Storage;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.model.ModelBuilder;
import dev.orrery.lua.LuaException;
import dev.orrery.lua.LuaValue;
import dev.orrery.lua.internal.job.EngineDef;
import dev.orrery.lua.internal.job.JobOwner;
import dev.orrery.lua.internal.library.ScriptFolder;
import dev.orrery.lua.internal.library.ScriptFolder.Source;
import dev.orrery.lua.internal.sandbox.CallContext;
import dev.orrery.lua.internal.sandbox.Chunk;
import dev.orrery.lua.internal.sandbox.Dialect;
import dev.orrery.lua.internal.sandbox.HostCall;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A script as a part of a model. It has a lock because dimensions on several threads may ask for
 * the declaration, whose dry run is made once for each dialect.
 */
public final class ScriptDef implements EngineDef.Script {
  /** The type of dimension in a model that is one script. */
  public static final String TYPE = "script";

  private static final String DRY_RUN_LIMITS =
      "; up to orrery.declare there is no simulation yet, so only system properties and"
          + " application.conf set that limit";

  final EngineDef engine;
  final Chunk chunk;
  final ScriptFolder folder;

  /** The mod that this is a version of, or an empty string for a plain script. */
  final String mod;

  /** How often the mod had been reloaded when this version came. */
  final long generation;

  /** The name of its storage, of its random stream, and of its variables in saves. */
  final String stateName;

  final Storage<LuaValue> storage;

  /** The declaration for each dialect, since it holds compiled functions. */
  private final Map<Dialect, Declaration> declarations = new EnumMap<>(Dialect.class);

  /** A version of a mod. Nothing of it is registered with the engine. */
  ScriptDef(EngineDef engine, Source source, String mod, long generation) {
    this.engine = engine;
    chunk = source.chunk();
    folder = source.folder();
    this.mod = mod;
    this.generation = generation;
    stateName = mod.isEmpty() ? CallContext.STREAM : CallContext.STREAM + "." + mod;
    storage = Storage.of(stateName, LuaValue.class);
  }

  /** A plain script. */
  public ScriptDef(EngineDef engine, Source source) {
    this(engine, source, "", 0);
    engine.addScript(this, declaration().commands().keySet(), declaration().presets());
  }

  @Override
  public Chunk chunk() {
    return chunk;
  }

  public List<String> dimensions() {
    return declaration().dimensions().isEmpty() ? List.of("world") : declaration().dimensions();
  }

  boolean isMod() {
    return !mod.isEmpty();
  }

  /** The name by which the world knows one of its timers or commands: a mod's is "mod:name". */
  String qualified(String name) {
    return isMod() ? mod + ":" + name : name;
  }

  /** The world's name for a command that this script may submit. It throws if there is none. */
  String commandNamed(String name) {
    if (isMod()) {
      Objects.requireNonNull(Names.find("command", name, declaration().commands()));
    } else {
      engine.requireCommand(name);
    }
    return qualified(name);
  }

  JobOwner ownerIn(int ordinal) {
    return new JobOwner(ordinal, mod, generation);
  }

  /** Throws a {@link LuaException} for a mistake in the syntax of any of these files. */
  void compile(List<Chunk> files) {
    try (ScriptInterpreter lua =
        new ScriptInterpreter(this, engine.silentLibrary(), Dialect.LUA51, true)) {
      files.forEach(file -> lua.runWithNoWorld("compile", file));
    }
  }

  void addTo(ModelBuilder model) {
    Declaration declared = declaration();
    ScriptHooks.addEngine(engine, model);
    for (Kind kind : declared.kinds()) {
      Kind present = model.kind(kind.name());
      if (present == null) {
        model.kinds(kind);
      } else if (!present.equals(kind)
          || !engine.presetsOf(present).equals(engine.presetsOf(kind))) {
        throw new IllegalArgumentException(
            "%s declares the kind %s, which the model has in another form"
                .formatted(chunk, Names.quote(kind.name())));
      }
    }
    model
        .addressable(declared.addressable().toArray(Kind[]::new))
        .shared(declared.shared().toArray(Field[]::new))
        .objectives(declared.objectives().toArray(String[]::new));
  }

  Declaration declaration() {
    return declaration(Dialect.LUA51);
  }

  synchronized Declaration declaration(Dialect dialect) {
    return declarations.computeIfAbsent(dialect, this::dryRun);
  }

  /** Runs the script with no world and no effect, as far as its declaration. */
  private Declaration dryRun(Dialect dialect) {
    try (ScriptInterpreter lua =
        new ScriptInterpreter(this, engine.silentLibrary(), dialect, true)) {
      try {
        lua.runWithNoWorld(chunk.bytes().contains(".declare") ? "load" : "compile", chunk);
      } catch (LuaException e) {
        throw e.isTimeout() ? new LuaException(e.getMessage() + DRY_RUN_LIMITS, true, null) : e;
      } catch (HostCall.ExitException exit) {
        // The script has declared, or has used the world, which a declaration must come before.
        return Objects.requireNonNullElse(lua.loader.declared(), Declaration.NONE);
      }
      return Declaration.NONE;
    }
  }
}

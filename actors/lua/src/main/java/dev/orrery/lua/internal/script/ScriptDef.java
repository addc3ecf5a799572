package dev.orrery.lua.internal.script;

import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.model.ModelBuilder;
import dev.orrery.lua.internal.job.EngineDef;
import dev.orrery.lua.internal.library.ScriptFolder;
import dev.orrery.lua.internal.sandbox.Chunk;
import dev.orrery.lua.internal.sandbox.Dialect;
import dev.orrery.lua.internal.value.CompiledFunction;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** A script as a part of a model. */
public final class ScriptDef {
  /** The type of dimension in a model that is one script. */
  public static final String TYPE = "script";

  final EngineDef engine;
  final Chunk chunk;
  final ScriptFolder folder;

  /** For each Lua, since the declared functions are compiled. */
  private final Map<Dialect, Declaration> declarations = new EnumMap<>(Dialect.class);

  public ScriptDef(EngineDef engine, Chunk chunk, ScriptFolder folder) {
    this.engine = engine;
    this.chunk = chunk;
    this.folder = folder;
    Map<String, Function<Dialect, CompiledFunction>> commands = new HashMap<>();
    for (String name : declaration().commands().keySet()) {
      commands.put(
          name, dialect -> Objects.requireNonNull(declaration(dialect).commands().get(name)));
    }
    engine.addCommands(chunk, commands);
    for (Kind kind : declaration().kinds()) {
      engine.addPresets(kind, declaration().presets().getOrDefault(kind.name(), Map.of()));
    }
  }

  public List<String> dimensions() {
    return declaration().dimensions().isEmpty() ? List.of("world") : declaration().dimensions();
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
        .addressable(
            declared.kinds().stream()
                .filter(kind -> declared.addressable().contains(kind.name()))
                .toArray(Kind[]::new))
        .shared(declared.shared().toArray(Field[]::new))
        .objectives(declared.objectives().toArray(String[]::new));
  }

  Declaration declaration() {
    return declaration(Dialect.LUA51);
  }

  synchronized Declaration declaration(Dialect dialect) {
    return declarations.computeIfAbsent(dialect, unused -> DryRun.declarationOf(this, dialect));
  }
}

package dev.orrery.lua.internal.script;

import dev.orrery.Box;
import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.DimensionBuilder;
import dev.orrery.Kind;
import dev.orrery.SharedState;
import dev.orrery.ValueList;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.job.WorldInternals;
import dev.orrery.internal.model.ModelBuilder;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.lua.LuaException;
import dev.orrery.lua.LuaValue;
import dev.orrery.lua.ModReloaded;
import dev.orrery.lua.ModSwitchedOff;
import dev.orrery.lua.internal.job.EngineDef;
import dev.orrery.lua.internal.job.LuaService;
import dev.orrery.lua.internal.job.ModTask;
import dev.orrery.lua.internal.mod.ModConf;
import dev.orrery.lua.internal.mod.ModFiles;
import dev.orrery.lua.internal.mod.ModFolders;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An engine's mods, in the order in which they run. */
public final class ModSet implements EngineDef.Mods {
  /** What {@code tostring} shows of a table differs between runs, and so must not become state. */
  private static final Pattern ADDRESS =
      Pattern.compile("(?<=(table|function|thread|userdata): )(0x)?\\p{XDigit}{8,}");

  final ModRouter router = new ModRouter(this);

  private final EngineDef engine;
  private final Map<String, ModDef> mods = new LinkedHashMap<>();
  private volatile boolean switchesOff;
  private volatile boolean attached;

  private ModSet(EngineDef engine) {
    this.engine = engine;
  }

  /** Reads the mods in a folder, and registers them with the engine. */
  public static ModSet read(EngineDef engine, Path folder) {
    ModSet set = new ModSet(engine);
    List<ModConf> found = ModFolders.inOrder(folder);
    List<String> order = found.stream().map(ModConf::name).toList();
    IdentityHashMap<Kind, Map<String, LuaValue>> presets = new IdentityHashMap<>();
    for (ModConf conf : found) {
      ModDef mod = new ModDef(engine, conf, order);
      set.mods.put(mod.name, mod);
      presets.putAll(mod.declared.declaration().presets());
    }
    engine.addMods(set, presets);
    return set;
  }

  static @Nullable ModSet of(EngineDef engine) {
    return (ModSet) engine.mods();
  }

  /** The mods of a world or a dimension whose model has some. */
  static ModSet in(SharedState world) {
    return Objects.requireNonNull(of(serviceOf(world).engine));
  }

  static LuaService serviceOf(SharedState world) {
    return ((WorldInternals) world).service(LuaService.class);
  }

  @Override
  public List<String> names() {
    return List.copyOf(mods.keySet());
  }

  public void switchOffOnFailure() {
    if (attached) {
      throw new IllegalStateException("call switchOffOnFailure before the mods are in a model");
    }
    switchesOff = true;
  }

  /** The dimensions that any mod declares. */
  public List<String> dimensions() {
    return all().stream()
        .flatMap(mod -> mod.declared.declaration().dimensions().stream())
        .distinct()
        .toList();
  }

  public void attach(DimensionBuilder type) {
    attached = true;
    ModelBuilder model = ModelBuilder.of(type);
    ScriptHooks.addEngine(engine, model);
    model
        .sharedStorage(ModState.STORAGE)
        .commands(ModCommands.ALL.toArray(Class<?>[]::new))
        .events(ModReloaded.class, ModSwitchedOff.class);
    ScriptHooks.route(type, router, "the mods");
    type.onJob(ModTask.class, router::jobEnded).onTimer(ModTask.class, router::retry);
    for (ModDef mod : all()) {
      mod.declared.addTo(model);
      type.storages(mod.declared.storage)
          .oncePerTick("mod " + mod.name, dim -> router.tick(mod, dim));
    }
    ScriptHooks.routeEnds(
        type,
        router,
        all().stream()
            .flatMap(mod -> mod.declared.declaration().ends().stream())
            .distinct()
            .toList());
  }

  /** Fills a zone with each mod's generator in turn. */
  public void generate(Dimension dimension, Box zone, long seed) {
    if (!mods.isEmpty() && !areIn(dimension, dimension.name())) {
      throw new IllegalStateException("the mods can generate only where they are attached");
    }
    LuaService service = serviceOf(dimension);
    ModGenerators generators = service.part(ModGenerators.class, () -> new ModGenerators(service));
    for (ModDef mod : all()) {
      ModState state = mod.stateIn(dimension);
      try {
        if (state.isOn()) {
          generators.run(mod.scriptOf(state), dimension, zone, seed);
        }
      } catch (LuaException failure) {
        if (!switchesOff) {
          throw failure;
        }
        reportFailure(dimension, mod, failure);
      }
    }
  }

  /**
   * A command with the files of some mods as they are now. All that needs no world is checked here,
   * on the host's thread, and a mistake gives a command that fails.
   */
  public Command<Void> reload(List<String> names, boolean onlyIfChanged) {
    List<ModFiles> files = new ArrayList<>();
    for (String name : names) {
      try {
        files.add(named(name).readAgain());
      } catch (IllegalArgumentException | LuaException e) {
        return new ModCommands.RefuseReload(name, String.valueOf(e.getMessage()));
      }
    }
    return new ModCommands.ReloadMods(ValueList.copyOf(files), onlyIfChanged);
  }

  public Command<Void> switchOff(String name) {
    return new ModCommands.SwitchOffMod(
        name, ModCommands.SwitchOffMod.ANY, "the host asked for it");
  }

  /** Why each mod is off that is, in the mods' order. */
  public Map<String, String> switchedOff(SharedState world) {
    Map<String, String> reasons = new LinkedHashMap<>();
    all().forEach(mod -> reasons.put(mod.name, mod.stateIn(world).offBecause()));
    reasons.values().removeIf(String::isEmpty);
    return Collections.unmodifiableMap(reasons);
  }

  Collection<ModDef> all() {
    return mods.values();
  }

  ModDef named(String name) {
    return Names.find("mod", name, mods);
  }

  /** The mod of a name such as "shop:buy", or null if it is no mod's. */
  @Nullable ModDef ownerOf(String qualified) {
    return mods.get(modOf(qualified));
  }

  /** The part of such a name before the colon, or an empty string if it has none. */
  static String modOf(String qualified) {
    return qualified.substring(0, Math.max(qualified.indexOf(':'), 0));
  }

  boolean switchesOff() {
    return switchesOff;
  }

  /** Whether the mods are attached to a dimension's type. */
  boolean areIn(SharedState world, String dimension) {
    WorldInternals internals = (WorldInternals) world;
    return !mods.isEmpty()
        && ((ModelDef) internals.model())
            .hasStorage(internals.typeOf(dimension), all().iterator().next().declared.storage);
  }

  /** Has a mod that has failed in a dimension switched off everywhere, at the next boundary. */
  static void reportFailure(Dimension dimension, ModDef mod, LuaException failure) {
    String reason =
        "it failed in dimension %s in tick %s: %s"
            .formatted(
                Names.quote(dimension.name()),
                dimension.tick(),
                ADDRESS.matcher(String.valueOf(failure.getMessage())).replaceAll("?"));
    dimension.submit(
        new ModCommands.SwitchOffMod(mod.name, mod.stateIn(dimension).generation(), reason));
  }
}

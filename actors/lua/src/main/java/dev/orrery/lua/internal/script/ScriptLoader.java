package dev.orrery.lua.internal.script;

import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.job.WorldInternals.DimensionInternals;
import dev.orrery.lua.internal.job.LuaService;
import dev.orrery.lua.internal.job.ModuleFunctions;
import dev.orrery.lua.internal.library.ScriptFolder.Source;
import dev.orrery.lua.internal.sandbox.Chunk;
import dev.orrery.lua.internal.sandbox.Dialect;
import dev.orrery.lua.internal.sandbox.HostCall;
import dev.orrery.lua.internal.sandbox.Sandbox;
import dev.orrery.lua.internal.value.LuaTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The functions that a script may call only while it loads: to declare, register and load files.
 */
final class ScriptLoader {
  private static final String END_HOOK = "on_entity_end:";

  private final ScriptDef script;
  private final ScriptContext context;
  private final Dialect dialect;
  private final Map<String, Set<String>> hooks = new HashMap<>();
  private final List<Source> asyncFiles = new ArrayList<>();
  private final Hasher sources = new Hasher();
  private @Nullable Declaration declared;
  private boolean hasJobCode;
  private boolean isLoaded;

  ScriptLoader(ScriptDef script, ScriptContext context, Dialect dialect) {
    this.script = script;
    this.context = context;
    this.dialect = dialect;
    sources.add(script.chunk.bytes());
  }

  void register(Sandbox lua) {
    lua.register("orrery.declare", this::declare);
    lua.register("core.register_async_dofile", this::registerAsyncFile);
    lua.define("register_hook", this::registerHook);
    lua.define(
        "file",
        call -> {
          checkLoading("dofile");
          Chunk file = script.folder.get(call.text(1, "the path"));
          sources.add(file.bytes());
          call.push(file);
        });
    new ModuleFunctions(() -> List.of(script.folder), this::beforeModule).register(lua);
  }

  /** A module that a hook loaded would have variables of which no save knows. */
  private void beforeModule(Chunk module) {
    checkLoading("the first require of " + module);
    sources.add(module.bytes());
  }

  @Nullable Declaration declared() {
    return declared;
  }

  /** A hash of the files that have run, which tells whether the script has been edited. */
  String digest() {
    return Long.toHexString(sources.value());
  }

  boolean hasHook(String key) {
    return hooks.containsKey(key);
  }

  /** The inspector's names for the script's functions for a hook, in the order of their calls. */
  Set<String> hookNames(String key) {
    return hooks.getOrDefault(key, Set.of());
  }

  /**
   * Lets the jobs started so far run, since the loading script is about to wait for one. A mod
   * cannot, since the restored jobs of later mods have no code yet.
   */
  void launchJobs() {
    if (!hasJobCode && !script.isMod()) {
      setJobCode();
      context.internals().launchJobs();
    }
  }

  void end() {
    isLoaded = true;
    setJobCode();
  }

  private void setJobCode() {
    hasJobCode = true;
    DimensionInternals internals = context.internals();
    internals
        .service(LuaService.class)
        .setJobCode(
            script.ownerIn(internals.ordinal()),
            asyncFiles,
            script.declaration(dialect).jobs(),
            script.folder);
  }

  @SuppressWarnings("ReferenceEquality") // An empty declaration equals NONE, but still counts.
  private void declare(HostCall call) {
    if (!context.hasWorld()) {
      if (!(call.value(1, "the declaration") instanceof LuaTable spec)) {
        throw new IllegalArgumentException("orrery.declare takes a table");
      }
      if (spec.get("generate") != null && !script.isMod()) {
        throw new IllegalArgumentException("only a mod can declare generate");
      }
      declared = Declaration.of(spec);
      throw new HostCall.ExitException();
    }
    if (declared != null || script.declaration() == Declaration.NONE) {
      throw new IllegalStateException(
          "call orrery.declare once, in the script's own file, before any use of dim, storage,"
              + " jobs or math.random");
    }
    declared = script.declaration();
  }

  private void registerHook(HostCall call) {
    checkLoading("a hook");
    String key = call.text(1, "the name");
    if (key.startsWith(END_HOOK) && context.hasWorld()) {
      requireDeclaredEnd(key.substring(END_HOOK.length()));
    }
    Set<String> names = hooks.computeIfAbsent(key, unused -> new LinkedHashSet<>());
    String name = key + call.text(2, "the place").replaceFirst("(.+): ", " at $1");
    if (!names.add(name)) {
      names.add(name + " #" + (names.size() + 1));
    }
  }

  /** The model has no hook for the end of any other kind, so the function would never be called. */
  private void requireDeclaredEnd(String kind) {
    if (!script.declaration().ends().contains(kind)) {
      throw new IllegalArgumentException(
          "orrery.on_entity_end needs %s to be listed under ends in orrery.declare"
              .formatted(Names.quote(kind)));
    }
  }

  private void registerAsyncFile(HostCall call) {
    checkLoading("register_async_dofile");
    if (hasJobCode) {
      throw new IllegalStateException(
          "register_async_dofile is too late: core.ipc_poll has started the workers");
    }
    Chunk file = script.folder.get(call.text(1, "the path"));
    call.checkSyntax(file);
    asyncFiles.add(new Source(file, script.folder));
  }

  private void checkLoading(String what) {
    if (isLoaded) {
      throw new IllegalStateException(
          what + " is too late here: it is only for the time while the script is being loaded");
    }
  }
}

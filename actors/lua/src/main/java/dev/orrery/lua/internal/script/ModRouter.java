package dev.orrery.lua.internal.script;

import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.Outcome;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.job.Extension.NoAddresseeException;
import dev.orrery.internal.job.WorldInternals.DimensionInternals;
import dev.orrery.lua.LuaCommand;
import dev.orrery.lua.LuaException;
import dev.orrery.lua.LuaRequest;
import dev.orrery.lua.LuaValue;
import dev.orrery.lua.internal.job.ModTask;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/**
 * Takes hooks and messages to all mods in order, and timers and outcomes to the mod that asked for
 * them.
 */
record ModRouter(ModSet mods) implements ScriptRouter {
  @Override
  public void start(Dimension dimension) {
    if (!mods.all().stream()
        .allMatch(mod -> dimension.storage(ModState.STORAGE).containsKey(mod.name))) {
      dimension.submit(new ModCommands.InstallMods());
    }
    mods.all().forEach(mod -> in(dimension, mod).start(dimension));
  }

  @Override
  public void stop(Dimension dimension) {
    List<ModDef> backwards = new ArrayList<>(mods.all());
    Collections.reverse(backwards);
    backwards.forEach(mod -> in(dimension, mod).run(dimension, script -> script.stop(dimension)));
  }

  void tick(ModDef mod, Dimension dimension) {
    in(dimension, mod)
        .run(dimension, script -> script.hook(dimension, "on_tick", (double) dimension.tick()));
  }

  @Override
  public @Nullable Object hook(Dimension dimension, String key, @Nullable Object... arguments) {
    for (ModDef mod : mods.all()) {
      Object result =
          in(dimension, mod).call(dimension, script -> script.hook(dimension, key, arguments));
      if (result != null) {
        return result;
      }
    }
    return null;
  }

  @Override
  public void timer(
      Dimension dimension, String hookType, String name, @Nullable Object... arguments) {
    ModDef mod = mods.ownerOf(name);
    if (mod == null) {
      unheard(
          dimension,
          new LuaException("timer " + Names.quote(name) + " is of no mod here", false, null));
      return;
    }
    in(dimension, mod)
        .run(
            dimension,
            script -> script.namedHook(dimension, hookType, mod.unqualified(name), arguments));
  }

  @Override
  public void message(
      Dimension dimension, String hookType, String name, @Nullable Object... arguments) {
    String key = hookType + ":" + name;
    boolean isHeard = false;
    for (ModDef mod : mods.all()) {
      ModAttachment attachment = in(dimension, mod);
      if (Boolean.TRUE.equals(
          attachment.call(dimension, script -> script.hasHook(dimension, key)))) {
        isHeard = true;
        attachment.run(dimension, script -> script.hook(dimension, key, arguments));
      }
    }
    if (!isHeard) {
      unheard(dimension, noFunction(hookType, name));
    }
  }

  /** The first running mod that has a function for the request answers it. */
  @Override
  public LuaValue request(
      Dimension dimension, String hookType, @Nullable Entity entity, LuaRequest request) {
    String key = hookType + ":" + request.name();
    for (ModDef mod : mods.all()) {
      Object answer =
          in(dimension, mod)
              .call(
                  dimension,
                  script ->
                      script.hasHook(dimension, key)
                          ? script.request(dimension, hookType, entity, request)
                          : null);
      if (answer != null) {
        return (LuaValue) answer;
      }
    }
    throw noFunction(hookType, request.name());
  }

  private static NoAddresseeException noFunction(String hookType, String name) {
    return new NoAddresseeException(
        "no running mod has an orrery.%s function for %s".formatted(hookType, Names.quote(name)));
  }

  @Override
  public void commandEnded(Dimension dimension, LuaCommand command, Outcome<LuaValue> outcome) {
    ModDef mod = mods.ownerOf(command.name());
    if (mod != null) {
      String name = mod.unqualified(command.name());
      in(dimension, mod)
          .run(dimension, script -> script.commandEnded(dimension, name, command.data(), outcome));
    } else if (!outcome.succeeded()) {
      warn(
          dimension,
          "command %s failed: %s".formatted(Names.quote(command.name()), outcome.reason()));
    }
  }

  void jobEnded(Dimension dimension, ModTask task, Outcome<LuaValue> outcome) {
    ModDef mod = mods.ownerOf(task.label());
    if (mod == null) {
      unheard(
          dimension,
          new LuaException("job " + Names.quote(task.label()) + " is of no mod here", false, null));
      return;
    }
    in(dimension, mod)
        .run(
            dimension,
            script -> {
              if (script.script.generation == task.generation()) {
                script.jobEnded(dimension, task.name(), task.data(), outcome);
              } else {
                startAgain(dimension, script, task);
              }
            });
  }

  /**
   * Whether the worker still had the old version is a matter of timing, so its result is unused.
   */
  private static void startAgain(Dimension dimension, ScriptAttachment script, ModTask old) {
    ModTask task =
        new ModTask(old.mod(), script.script.generation, old.name(), old.data(), old.dueTicks());
    if (!script.hasHook(dimension, "on_job:" + task.name())) {
      warn(dimension, "job " + Names.quote(task.label()) + " is dropped: its mod no longer has it");
    } else if (task.dueTicks() == 0) {
      dimension.startJob(task);
    } else {
      dimension.startJob(task.dueTicks(), task);
    }
  }

  /** What is meant for a mod that is gone or off must not stop the rest, but the host is told. */
  private void unheard(Dimension dimension, RuntimeException problem) {
    boolean goesOn = mods.switchesOff() || !mods.switchedOff(dimension).isEmpty();
    if (!goesOn || ((DimensionInternals) dimension).failsAlone()) {
      throw problem;
    }
    warn(dimension, problem.getMessage() + ", so it is dropped");
  }

  private static void warn(Dimension dimension, String text) {
    ModSet.serviceOf(dimension).library.output.log(Level.WARN, text);
  }

  private ModAttachment in(Dimension dimension, ModDef mod) {
    return ModAttachment.of(mods, mod, dimension);
  }
}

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
  /** How long a timer or a job of a mod that is off is put off, each time that it comes due. */
  private static final int RETRY_TICKS = 20;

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
  public void timer(Dimension dimension, @Nullable Entity entity, LuaTimer timer) {
    ModDef mod = mods.ownerOf(timer.name());
    if (mod == null) {
      ofNoMod(dimension, "timer", timer.name());
    } else if (in(dimension, mod).isOn(dimension)) {
      String name = mod.unqualified(timer.name());
      in(dimension, mod)
          .run(
              dimension,
              script -> {
                if (script.script.generation == 0
                    || script.hasHook(dimension, ScriptAttachment.timerHook(entity) + ":" + name)) {
                  script.timer(dimension, entity, name, timer.data());
                } else {
                  warnOfDropped(dimension, "timer", timer.name());
                }
              });
    } else if (entity == null) {
      dimension.setTimer(RETRY_TICKS, timer);
    } else {
      entity.setTimer(RETRY_TICKS, timer);
    }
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

  /**
   * An outcome goes only to the version that started the job, while that runs. Whether the worker
   * still had an old version is a matter of timing.
   */
  void jobEnded(Dimension dimension, ModTask task, Outcome<LuaValue> outcome) {
    ModDef mod = mods.ownerOf(task.label());
    if (mod != null
        && in(dimension, mod).isOn(dimension)
        && mod.stateIn(dimension).generation() == task.generation()) {
      in(dimension, mod)
          .run(dimension, script -> script.jobEnded(dimension, task.name(), task.data(), outcome));
    } else {
      retry(dimension, task);
    }
  }

  /** Starts a job again in the running version. While its mod is off, a timer holds the job. */
  void retry(Dimension dimension, ModTask task) {
    ModDef mod = mods.ownerOf(task.label());
    if (mod == null) {
      ofNoMod(dimension, "job", task.label());
    } else if (in(dimension, mod).isOn(dimension)) {
      in(dimension, mod).run(dimension, script -> startAgain(dimension, script, task));
    } else {
      dimension.setTimer(RETRY_TICKS, task);
    }
  }

  /** Runs the callback of a mod's anonymous job. It gives false if the mod is off. */
  boolean callBack(Dimension dimension, String mod, Runnable callback) {
    ModAttachment attachment = in(dimension, mods.named(mod));
    boolean isOn = attachment.isOn(dimension);
    attachment.run(dimension, script -> callback.run());
    return isOn;
  }

  private static void startAgain(Dimension dimension, ScriptAttachment script, ModTask old) {
    ModTask task =
        new ModTask(old.mod(), script.script.generation, old.name(), old.data(), old.dueTicks());
    if (!script.hasHook(dimension, "on_job:" + task.name())) {
      warnOfDropped(dimension, "job", task.label());
    } else if (task.dueTicks() == 0) {
      dimension.startJob(task);
    } else {
      dimension.startJob(task.dueTicks(), task);
    }
  }

  /** A world keeps the files of a mod that has been removed, which tells it from a mistake. */
  private void ofNoMod(Dimension dimension, String sort, String name) {
    String what = sort + " " + Names.quote(name);
    if (dimension.storage(ModState.STORAGE).containsKey(ModSet.modOf(name))) {
      warn(dimension, what + " is dropped: its mod has been removed");
    } else {
      unheard(dimension, new LuaException(what + " is of no mod here", false, null));
    }
  }

  private static void warnOfDropped(Dimension dimension, String sort, String name) {
    warn(dimension, sort + " " + Names.quote(name) + " is dropped: its mod no longer has it");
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

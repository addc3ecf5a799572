package dev.orrery.lua.internal.script;

import dev.orrery.Dimension;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.job.Extension;
import dev.orrery.internal.job.Extension.Attachment;
import dev.orrery.internal.job.WorldInternals.DimensionInternals;
import dev.orrery.lua.LuaException;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One mod in one live dimension. All calls into the mod go through here, which is where it is
 * switched off or replaced.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>It runs the version that the world's {@link ModState} has. A reload keeps the old Lua state
 *       untouched until its command has succeeded, so undoing it loses nothing.
 *   <li>A failure that can be undone is left to fail its command or message, and switches off
 *       nothing.
 * </ul>
 */
final class ModAttachment implements Attachment, Extension.Labelled {
  private final ModSet mods;
  private final ModDef mod;
  private volatile ScriptAttachment script;
  private String digest;

  /** Whether it has failed here. The world's state says so only from the next boundary. */
  private boolean failed;

  private ModAttachment(ModSet mods, ModDef mod, Dimension dimension) {
    this.mods = mods;
    this.mod = mod;
    ModState state = mod.stateIn(dimension);
    State saved = ((DimensionInternals) dimension).takeAttachmentState(mod.declared.stateName);
    digest = state.files().digest();
    script = new ScriptAttachment(mod.scriptOf(state), dimension, saved);
  }

  static ModAttachment of(ModSet mods, ModDef mod, Dimension dimension) {
    return ((DimensionInternals) dimension)
        .attachment(ModAttachment.class, mod.name, () -> new ModAttachment(mods, mod, dimension));
  }

  boolean isOn(Dimension dimension) {
    return !failed && mod.stateIn(dimension).isOn();
  }

  void run(Dimension dimension, Consumer<ScriptAttachment> work) {
    call(
        dimension,
        running -> {
          work.accept(running);
          return null;
        });
  }

  /** Works with the mod's script. It gives null if the mod is off, or is switched off by this. */
  @Nullable Object call(Dimension dimension, Function<ScriptAttachment, @Nullable Object> work) {
    if (!isOn(dimension)) {
      return null;
    }
    if (!digest.equals(mod.stateIn(dimension).files().digest())) {
      throw new IllegalStateException(
          mod + " has other files on this node than on the leader; a new mod must be alike on all");
    }
    try {
      return work.apply(script);
    } catch (LuaException failure) {
      fail(dimension, failure, mods.switchesOff());
      return null;
    }
  }

  void start(Dimension dimension) {
    if (digest.equals(mod.initial.files().digest())) {
      run(dimension, running -> running.start(dimension));
      return;
    }
    try {
      run(dimension, running -> running.start(dimension));
    } catch (LuaException failure) {
      // The saved version may not fit a new model. Only a world that has started can replace it.
      fail(dimension, failure, true);
    }
    if (!((DimensionInternals) dimension).isRehearsal()) {
      script.log(
          "%s in dimension %s runs the world's saved version, and not the files that the model was built from; execute reloadChanged() to take its folder's"
              .formatted(mod, Names.quote(dimension.name())));
    }
  }

  /** Starts the version that the running command has put into the world, with the old variables. */
  void reload(Dimension dimension) {
    UndoLog undo = Objects.requireNonNull(((DimensionInternals) dimension).undoLog());
    ModState state = mod.stateIn(dimension);
    ScriptAttachment old = script;
    String oldDigest = digest;
    boolean hadFailed = failed;
    ScriptAttachment fresh = new ScriptAttachment(mod.scriptOf(state), dimension, old.state());
    script = fresh;
    digest = state.files().digest();
    failed = false;
    undo.onCommit(old::discard);
    undo.onRollback(
        () -> {
          fresh.discard();
          script = old;
          digest = oldDigest;
          failed = hadFailed;
        });
    fresh.start(dimension);
  }

  private void fail(Dimension dimension, LuaException failure, boolean switchesOff) {
    if (!switchesOff || ((DimensionInternals) dimension).undoLog() != null) {
      throw failure;
    }
    failed = true;
    ModSet.reportFailure(dimension, mod, failure);
  }

  @Override
  public String key() {
    return mod.name;
  }

  @Override
  public String label() {
    return "the storage of " + mod;
  }

  @Override
  public boolean isUnsettled() {
    return script.isUnsettled();
  }

  @Override
  public void settle(Dimension dimension) {
    try {
      script.settle(dimension);
    } catch (LuaException failure) {
      fail(dimension, failure, failed || mods.switchesOff());
    }
  }

  @Override
  public @Nullable State state() {
    return script.state();
  }

  @Override
  public void close() {
    script.close();
  }

  @Override
  public void discard() {
    script.discard();
  }
}

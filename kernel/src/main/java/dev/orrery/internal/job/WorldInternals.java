package dev.orrery.internal.job;

import dev.orrery.Box;
import dev.orrery.Model;
import dev.orrery.RandomStream;
import dev.orrery.Region;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.job.Extension.Attachment;
import dev.orrery.internal.layer.CellBlock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What every {@link Dimension} and {@link World} offers to Orrery's own modules. */
public interface WorldInternals {
  /** This world's service of that class, which one of the model's extensions must have opened. */
  <S extends Extension.JobService> S service(Class<S> type);

  LimitLog limiter();

  /** The dimension's ordinal, or {@code Ids.ORDINALS} for a {@link World}. */
  int ordinal();

  Model model();

  /** The name of a dimension's type. Asking does not wake the dimension. */
  String typeOf(String dimension);

  /** A region over an array of any type of cell, which nobody else may have. */
  static Region regionOver(Box box, Object cells) {
    return new CellBlock(box, cells);
  }

  /** A region's own array, which nobody may write to. */
  static Object cellsOf(Region region) {
    return ((CellBlock) region).cells;
  }

  /** What every {@link Dimension} offers to Orrery's own modules. */
  interface DimensionInternals extends WorldInternals {
    /** The dimension's attachment of that class and key, which is made on first use. */
    <A extends Attachment> A attachment(Class<A> type, String key, Supplier<A> maker);

    /** The log of the command or the host's message that this hook is a part of, if any. */
    @Nullable UndoLog undoLog();

    /**
     * Hands over the state of a name that the dimension was restored with. A second call gives
     * null.
     */
    Attachment.@Nullable State takeAttachmentState(String name);

    /**
     * Whether this start or stop hook must leave no trace in an attachment's state. So must a stop
     * hook in a command, since the dimension goes on only if that command is undone.
     */
    boolean isRehearsal();

    /** Whether this hook is for a message of the host, whose failure the dimension outlives. */
    boolean failsAlone();

    /**
     * Lets jobs go to the workers before the start hooks have ended. It does nothing in a command
     * or a replay.
     */
    void launchJobs();

    /**
     * Has the inspector count this hook's time from here on as a call of a hook of that name. The
     * first such part includes the time before it.
     */
    void timeAs(String name);

    /** A stream that goes by the seed, the dimension and the name, and not by the tick. */
    RandomStream timelessRandom(String name);
  }
}

package dev.orrery.internal.job;

import dev.orrery.Dimension;
import dev.orrery.Job;
import dev.orrery.JobContext;
import dev.orrery.JobId;
import dev.orrery.Outcome;
import dev.orrery.ValueList;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.value.Bytes;
import dev.orrery.internal.value.SavedAs;
import dev.orrery.internal.value.ValueHash;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A part of a model that needs something live in each world. It opens a {@link JobService} for the
 * world, which makes a {@link JobRunner} for each worker, which is given a {@link JobHandle} for
 * each job.
 */
public interface Extension {
  /**
   * Is called once for each world, before any hook. What it throws comes out of the start as it is.
   *
   * @param settings the {@code Config} of the simulation's settings, or null where there are none
   */
  JobService open(@Nullable Object settings);

  /** What must be alike on all nodes of a cluster, by name. */
  default Map<String, String> describe() {
    return Map.of();
  }

  /** What an {@link Extension} keeps for one world: a lane of workers for its own jobs. */
  interface JobService {
    /** Whether a job goes to this lane, and not to that of Java jobs. */
    boolean takes(Job<?> job);

    /** The lane's name, which labels its metrics and starts the names of its workers. */
    String lane();

    /** The most jobs that the lane runs at once. */
    int workers();

    /**
     * A job that has not returned by then ends as timed out, and its thread is interrupted. Zero
     * means never. A world with no threads has no such timeout.
     */
    Duration giveUpAfter();

    /**
     * Is called for each worker, on its thread, before its first job, and again after a restart.
     */
    JobRunner newRunner();

    /** Is called once, on any thread, however the world ends. Runners may still be at work. */
    void close();
  }

  /** Runs the jobs of one worker. One thread at a time uses it. */
  interface JobRunner {
    /** Runs one job. What it throws fails that job alone. */
    Outcome<?> perform(JobHandle handle);

    /** Is called when its worker stops or restarts, and never during {@link #perform}. */
    void close();
  }

  /** One job, as its {@link JobRunner} sees it. */
  interface JobHandle extends JobContext {
    Job<?> job();

    /** The {@code R} of the job's class, as it was declared. */
    Type resultType();

    JobId id();

    /** The ordinal of the dimension that started it. */
    int ordinal();

    /** The name of the dimension that started the job. */
    String dimension();

    /** Says where the job's code is. The reason of a timeout starts with that text. */
    void runsAt(String place);
  }

  /** A job or an attachment with a name of its own for events, failures and the watchdog. */
  interface Labelled {
    String label();
  }

  /**
   * Is thrown by a message hook that routes by name, as a script's does, if nothing has that name.
   * A host's message then gets {@code NO_ADDRESSEE}. For any other message it is the hook's
   * failure.
   */
  final class NoAddresseeException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public NoAddresseeException(String message) {
      super(message);
    }
  }

  /**
   * A live object of one dimension, such as a script's state. Snapshots hold its {@link #state},
   * and no undo log puts that back.
   */
  interface Attachment {
    /** Tells a dimension's attachments of one class apart. */
    default String key() {
      return "";
    }

    /** Whether the attachment has something to write to the world before the task ends. */
    boolean isUnsettled();

    /**
     * Runs as one more hook at the end of a task, if it is unsettled. It runs after a failed hook
     * too, unless that was fatal, and in a command it runs under the undo log.
     */
    void settle(Dimension dimension);

    /**
     * What a save or a fork must hold of the attachment, or null for nothing. It is asked at a
     * boundary, and also after {@link #close}.
     */
    default @Nullable State state() {
      return null;
    }

    /**
     * Is called once, when the world ends. That may be on any thread, and while a hook is stuck in
     * it.
     */
    void close();

    /**
     * Is called in place of {@link #close} when the dimension's removal commits, or its addition is
     * undone. Nobody will ask for its state.
     */
    default void discard() {
      close();
    }

    /**
     * What one {@link Attachment} held when its dimension was frozen. It is saved, and is in no
     * hash.
     *
     * @param name tells the attachments of one dimension apart
     * @param leftOut the names of what it could not keep, which make the snapshot inexact
     */
    @SavedAs("AttachmentState")
    record State(String name, Bytes data, ValueList<String> leftOut) {
      /** A state whose data is a copy of these bytes. */
      public static State of(String name, byte[] data, List<String> leftOut) {
        return new State(name, new Bytes(data), ValueList.copyOf(leftOut));
      }

      /** A copy of the data. */
      public byte[] bytes() {
        return data.toArray();
      }

      /** A hash of some states' data, in any order. It is 0 for no states. */
      public static long hashOf(List<State> states) {
        return states.stream()
            .mapToLong(
                state -> {
                  Hasher hasher = new Hasher();
                  new ValueHash(hasher).add(state.data);
                  return hasher.value();
                })
            .sum();
      }

      public static long countLeftOut(List<State> states) {
        return states.stream().mapToLong(state -> state.leftOut.size()).sum();
      }
    }
  }
}

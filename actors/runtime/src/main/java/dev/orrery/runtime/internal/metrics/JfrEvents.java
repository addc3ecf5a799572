package dev.orrery.runtime.internal.metrics;

import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

/** The Flight Recorder events. Their names and fields are promised to users. */
public final class JfrEvents {
  private static final String CATEGORY = "Orrery";

  private JfrEvents() {}

  /** Starts an event, or gives null unless a recording wants it. */
  public static <E extends Event> @Nullable E begin(E event) {
    if (!event.isEnabled()) {
      return null;
    }
    event.begin();
    return event;
  }

  /** A tick, with its boundary. */
  @Name("dev.orrery.Tick")
  @Label("Tick")
  @Category(CATEGORY)
  @StackTrace(false)
  public static final class Tick extends Event {
    @Label("Tick")
    public long tick;

    @Label("Wait for Due Jobs")
    @Timespan
    public long jobWait;
  }

  /** One phase of a tick. */
  @Name("dev.orrery.Phase")
  @Label("Phase of a Tick")
  @Category(CATEGORY)
  @StackTrace(false)
  public static final class Phase extends Event {
    @Label("Tick")
    public long tick;

    @Label("Phase")
    public String phase = "";

    @Label("Dimensions")
    public int dimensions;
  }

  /** A job's time on its worker. */
  @Name("dev.orrery.Job")
  @Label("Job")
  @Category(CATEGORY)
  @StackTrace(false)
  public static final class Job extends Event {
    @Label("Job")
    public String job = "";

    @Label("Lane")
    public String lane = "";

    @Label("Dimension")
    public String dimension = "";

    @Label("Outcome")
    public String outcome = "";
  }

  /** A save, from its snapshot until it is durable or has failed. */
  @Name("dev.orrery.Save")
  @Label("Save")
  @Category(CATEGORY)
  @StackTrace(false)
  public static final class Save extends Event {
    @Label("Succeeded")
    public boolean succeeded;

    @Label("Tick")
    public long tick;

    @Label("Written")
    @DataAmount
    public long bytesWritten;
  }
}

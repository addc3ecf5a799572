package dev.orrery.runtime.internal.save;

import dev.orrery.internal.host.HostLink.GuardedFuture;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.SaveInfo;
import dev.orrery.runtime.internal.metrics.JfrEvents;
import dev.orrery.runtime.internal.metrics.Observer;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One save that is wanted, by any number of callers. */
public final class SaveRequest {
  /** Completes on the thread that ended the save, so nothing slow may hang on it. */
  public final CompletableFuture<SaveInfo> ended = new CompletableFuture<>();

  /** The future that the host holds. It completes after {@link #ended}, on a delivery thread. */
  public final CompletableFuture<SaveInfo> hostFuture;

  /** Whether the host, an autosave or closing wants it, and not only the journal. */
  volatile boolean isRegular;

  private volatile OptionalLong beganNanos = OptionalLong.empty();
  private volatile JfrEvents.@Nullable Save event;

  SaveRequest(Consumer<String> waitGuard) {
    hostFuture = new GuardedFuture<>(waitGuard);
  }

  /** The failure of a request that the simulation's end has overtaken. */
  static SaveException neverStarted() {
    return new SaveException("the simulation ended before the save could take its snapshot", null);
  }

  /** Starts the save's timing, just before its snapshot is taken. */
  void begin() {
    beganNanos = OptionalLong.of(System.nanoTime());
    event = JfrEvents.begin(new JfrEvents.Save());
  }

  /** Reports the end of the save to the metrics. Null stands for a failure. */
  void report(@Nullable SaveInfo save, Observer observer) {
    long nowNanos = System.nanoTime();
    observer.saveEnded(save, nowNanos - beganNanos.orElse(nowNanos));
    JfrEvents.Save recorded = event;
    if (recorded != null) {
      recorded.succeeded = save != null;
      recorded.tick = save == null ? -1 : save.tick();
      recorded.bytesWritten = save == null ? 0 : save.bytesWritten();
      recorded.commit();
    }
  }
}

package dev.orrery.internal.scheduler;

import dev.orrery.internal.base.Ids;
import dev.orrery.internal.job.CallLimiter;
import dev.orrery.internal.value.SavedAs;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The trips of the tick or the host's command that is under way, to be journaled or replayed. */
public final class LimitLog implements CallLimiter {
  /** One trip, as the journal holds it. */
  @SavedAs("CutShort")
  public record AbortedCall(int ordinal, long call, long step, String reason) {}

  private record Call(int ordinal, long number) {}

  private final Map<Integer, AtomicLong> calls = new ConcurrentHashMap<>();
  private final Queue<AbortedCall> noted = new ConcurrentLinkedQueue<>();

  // These change only at a boundary.
  private Map<Call, Abort> expected = Map.of();
  private boolean recording;
  private boolean replaying;
  private boolean formatOne;
  private long restarts;
  private List<AbortedCall> given = List.of();

  @Override
  public long nextCall(int ordinal) {
    return recording || replaying
        ? calls.computeIfAbsent(ordinal, unused -> new AtomicLong()).getAndIncrement()
        : 0;
  }

  @Override
  public void tripped(int ordinal, long call, long step, String reason) {
    if (recording && !replaying) {
      noted.add(new AbortedCall(ordinal, call, step, reason));
    }
  }

  @Override
  public boolean isReplaying() {
    return replaying;
  }

  @Override
  public boolean isReplayingFormatOne() {
    return formatOne;
  }

  @Override
  public @Nullable Abort expected(int ordinal, long call) {
    return expected.isEmpty() ? null : expected.get(new Call(ordinal, call));
  }

  /** Starts afresh for a tick or a host's command. A replay gives the trips that it had. */
  public void restart(List<AbortedCall> trips) {
    given = trips;
    if (recording || replaying) {
      restarts++;
      calls.clear();
      noted.clear();
    }
    expected =
        trips.isEmpty()
            ? Map.of()
            : trips.stream()
                .collect(
                    Collectors.toMap(
                        trip -> new Call(trip.ordinal, trip.call),
                        trip -> new Abort(trip.step, trip.reason),
                        (first, second) -> first));
  }

  /** Whether a script of any dimension has been called here since the restart. */
  public boolean hasCalledADimension() {
    return calls.keySet().stream().anyMatch(ordinal -> ordinal != Ids.ORDINALS);
  }

  /** The trips since the restart, by ordinal and call. */
  public List<AbortedCall> noted() {
    return noted.isEmpty()
        ? List.of()
        : noted.stream()
            .sorted(
                Comparator.comparingInt(AbortedCall::ordinal).thenComparingLong(AbortedCall::call))
            .toList();
  }

  /** How many restarts have changed anything. A mirror makes one more when this has grown. */
  public long restarts() {
    return restarts;
  }

  /** What the last restart was given. */
  public List<AbortedCall> given() {
    return given;
  }

  /** The trips since this was last asked, for a mirror to pass on. */
  public List<AbortedCall> takeNoted() {
    List<AbortedCall> taken = noted();
    noted.clear();
    return taken;
  }

  void setRecording(boolean isRecording) {
    recording = isRecording;
  }

  void setReplaying(@Nullable JobRules rules) {
    replaying = rules != null;
    formatOne = rules != null && rules.formatOne();
  }
}

package dev.orrery.internal.job;

import dev.orrery.internal.base.Ids;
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

/**
 * The script calls that a limit has aborted in the current tick or host's command, to be journaled
 * or replayed.
 */
public final class LimitLog {
  /** One aborted call, as the journal holds it: how far it got, and why it went no further. */
  @SavedAs("CutShort")
  public record AbortedCall(int ordinal, long call, long step, String reason) {}

  private record Call(int ordinal, long number) {}

  private final Map<Integer, AtomicLong> calls = new ConcurrentHashMap<>();
  private final Queue<AbortedCall> noted = new ConcurrentLinkedQueue<>();

  // These change only at a boundary.
  private Map<Call, AbortedCall> expected = Map.of();
  private boolean recording;
  private boolean replaying;
  private boolean formatOne;
  private long restarts;
  private List<AbortedCall> given = List.of();

  /**
   * Numbers an ordinal's calls from 0, afresh for each tick and each command of the host's. With
   * neither a journal nor a replay it is always 0.
   */
  public long nextCall(int ordinal) {
    return recording || replaying
        ? calls.computeIfAbsent(ordinal, unused -> new AtomicLong()).getAndIncrement()
        : 0;
  }

  /** Notes an aborted call, to be journaled with its tick or command. */
  public void aborted(int ordinal, long call, long step, String reason) {
    if (recording && !replaying) {
      noted.add(new AbortedCall(ordinal, call, step, reason));
    }
  }

  public boolean isReplaying() {
    return replaying;
  }

  /** Whether a journal of format 1 is being replayed. */
  public boolean isReplayingFormatOne() {
    return formatOne;
  }

  /** In a replay, how this call was aborted, or null if it was not. */
  public @Nullable AbortedCall expected(int ordinal, long call) {
    return expected.isEmpty() ? null : expected.get(new Call(ordinal, call));
  }

  /** Starts afresh for a tick or a host's command. A replay gives the calls to abort again. */
  public void restart(List<AbortedCall> aborts) {
    given = aborts;
    if (recording || replaying) {
      restarts++;
      calls.clear();
      noted.clear();
    }
    expected =
        aborts.isEmpty()
            ? Map.of()
            : aborts.stream()
                .collect(
                    Collectors.toMap(
                        abort -> new Call(abort.ordinal, abort.call),
                        abort -> abort,
                        (first, second) -> first));
  }

  /** Whether a script of any dimension has been called here since the restart. */
  public boolean hasCalledADimension() {
    return calls.keySet().stream().anyMatch(ordinal -> ordinal != Ids.ORDINALS);
  }

  /** The calls that were aborted since the restart, by ordinal and call. */
  public List<AbortedCall> noted() {
    return noted.isEmpty()
        ? List.of()
        : noted.stream()
            .sorted(
                Comparator.comparingInt(AbortedCall::ordinal).thenComparingLong(AbortedCall::call))
            .toList();
  }

  /** How many restarts have changed anything. A replica restarts when this count has grown. */
  public long restarts() {
    return restarts;
  }

  /** The aborted calls that the last restart was given. */
  public List<AbortedCall> given() {
    return given;
  }

  /** Takes the calls that were aborted since the last take, for a node to send to the clock. */
  public List<AbortedCall> takeNoted() {
    List<AbortedCall> taken = noted();
    noted.clear();
    return taken;
  }

  public void setRecording(boolean isRecording) {
    recording = isRecording;
  }

  public void setReplaying(boolean isReplaying, boolean isFormatOne) {
    replaying = isReplaying;
    formatOne = isFormatOne;
  }
}

package dev.orrery.cluster.internal.leader;

import dev.orrery.Outcome;
import dev.orrery.cluster.internal.protocol.RunMetadata;
import dev.orrery.cluster.internal.protocol.RunStatus;
import dev.orrery.cluster.internal.protocol.ToNode;
import dev.orrery.cluster.internal.protocol.ToShard.Update;
import dev.orrery.internal.host.Journal.Recovery;
import dev.orrery.internal.host.JournalEntry;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the nodes of a new term know of the run so far, put together. */
final class RecoveredRun implements Recovery {
  /** Null if the world has yet to start. */
  final @Nullable RunMetadata metadata;

  /** The latest that any host has. */
  final @Nullable RunStatus status;

  /** Null unless the last leader handed over, and all its nodes are still here. */
  final ToNode.@Nullable Handover handover;

  final List<ToNode.NodeState> states;

  /** The names of the nodes of the last term that are not in this one. */
  final List<String> lost;

  private final Map<Long, Long> oldestBySender;
  private volatile boolean wasClosed;
  private volatile Set<Integer> unstarted = Set.of();

  /** The outcomes that the journal has. Sorted, so that each host gets its own in order. */
  final Map<JournalEntry.InputId, Outcome<?>> answered =
      new ConcurrentSkipListMap<>(
          Comparator.comparingLong(JournalEntry.InputId::sender)
              .thenComparingLong(JournalEntry.InputId::number));

  RecoveredRun(List<Update.Member> nodes, List<ToNode.NodeState> states) {
    this.states = states;
    status =
        states.stream()
            .flatMap(state -> Stream.ofNullable(state.status()))
            .max(RunStatus.BY_AGE)
            .orElse(null);
    List<RunMetadata> known =
        states.stream().flatMap(state -> Stream.ofNullable(state.metadata())).toList();
    metadata =
        known.isEmpty()
            ? null
            : new RunMetadata(
                known.get(0).firstTick(),
                known.get(0).origin(),
                known.stream().mapToLong(RunMetadata::recoveries).max().orElse(0),
                known.stream().flatMap(each -> each.saves().stream()).distinct().toList());
    List<ToNode.Handover> handovers =
        states.stream().flatMap(state -> Stream.ofNullable(state.handover())).toList();
    handover =
        handovers.stream()
            .max(Comparator.comparingLong(ToNode.Handover::term))
            .filter(
                last ->
                    handovers.stream().filter(each -> each.term() == last.term()).count()
                        == last.heirs())
            .orElse(null);
    Set<String> present =
        IntStream.range(0, nodes.size())
            .filter(node -> !states.get(node).members().isEmpty())
            .mapToObj(node -> nodes.get(node).name())
            .collect(Collectors.toSet());
    lost =
        states.stream()
            .flatMap(state -> state.members().stream())
            .distinct()
            .filter(name -> !present.contains(name))
            .toList();
    oldestBySender =
        states.stream()
            .collect(Collectors.toMap(ToNode.NodeState::sender, ToNode.NodeState::oldestRequest));
  }

  /** Whether a node keeps the dimensions that it has. */
  boolean inherits(int node) {
    ToNode.Handover own = states.get(node).handover();
    return handover != null && own != null && own.term() == handover.term();
  }

  /** The save of that number, if it is of this run. */
  Optional<RunMetadata.SavePoint> savePoint(long number) {
    return Stream.ofNullable(metadata)
        .flatMap(known -> known.saves().stream())
        .filter(save -> save.number() == number)
        // The number of a save that was cut short may have been given out again.
        .max(Comparator.comparingLong(RunMetadata.SavePoint::term));
  }

  @Override
  public void answered(JournalEntry.InputId input, Outcome<?> outcome) {
    if (input.number() >= oldestBySender.getOrDefault(input.sender(), Long.MAX_VALUE)) {
      answered.put(input, outcome);
    }
  }

  /** Says which save the term starts from. */
  void resumeAt(RunMetadata.SavePoint save) {
    unstarted = Set.copyOf(save.unstarted());
    wasClosed = save.isFinal();
  }

  /** The entries of a handover say so themselves. */
  @Override
  public boolean hadStarted(int ordinal) {
    return handover == null && !unstarted.contains(ordinal);
  }

  /** Whether the term starts from the save that closing has made. */
  boolean wasClosed() {
    return wasClosed;
  }
}

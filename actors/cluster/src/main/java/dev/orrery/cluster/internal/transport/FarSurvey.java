package dev.orrery.cluster.internal.transport;

import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.internal.dimension.DimensionSource;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.dimension.Measure;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Reads dimensions on any node, and remembers the answers for as long as the world stands. */
public final class FarSurvey implements DimensionSource {
  private static final int EACH = -1;

  private final Reach reach;
  private final Map<Integer, DimensionState> images = new HashMap<>(0);
  private final Map<Measure, Long> totals = new HashMap<>(0);
  private final Set<Measure> asked = new HashSet<>(0);
  private final Map<Measure, Map<Integer, Long>> numbers = new HashMap<>(0);

  /** The way to the nodes. Its calls wait for the replies. */
  public interface Reach {
    Reply askHolder(int ordinal, ToShard question);

    List<Reply> askAll(ToShard question);
  }

  public FarSurvey(Reach reach) {
    this.reach = reach;
  }

  @Override
  public DimensionState image(int ordinal) {
    return images.computeIfAbsent(
        ordinal,
        unused ->
            ((Reply.Images) reach.askHolder(ordinal, new ToShard.Borrow(ordinal))).images().get(0));
  }

  @Override
  public long total(Measure measure) {
    if (!totals.containsKey(measure)) {
      expect(List.of(measure));
    }
    return Objects.requireNonNull(totals.get(measure));
  }

  @Override
  public void expect(List<Measure> wanted) {
    List<Reply> replies = reach.askAll(new ToShard.Total(wanted));
    for (int i = 0; i < wanted.size(); i++) {
      int index = i;
      totals.put(
          wanted.get(i),
          replies.stream().mapToLong(reply -> ((Reply.Sums) reply).sums()[index]).sum());
    }
  }

  /** Whoever asks a second dimension the same is likely to ask them all. */
  @Override
  public long of(int ordinal, Measure measure) {
    Map<Integer, Long> known = numbers.computeIfAbsent(measure, unused -> new HashMap<>());
    if (!known.containsKey(ordinal)) {
      List<Reply> replies =
          asked.add(measure)
              ? List.of(reach.askHolder(ordinal, new ToShard.Gauge(measure, ordinal)))
              : reach.askAll(new ToShard.Gauge(measure, EACH));
      for (Reply reply : replies) {
        Reply.Gauged gauged = (Reply.Gauged) reply;
        for (int i = 0; i < gauged.ordinals().length; i++) {
          known.put(gauged.ordinals()[i], gauged.numbers()[i]);
        }
      }
    }
    return Objects.requireNonNull(known.get(ordinal));
  }

  @Override
  public boolean isAtHand(int ordinal) {
    return false;
  }
}

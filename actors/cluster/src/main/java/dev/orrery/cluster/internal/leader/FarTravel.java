package dev.orrery.cluster.internal.leader;

import dev.orrery.EntityId;
import dev.orrery.Event;
import dev.orrery.Refusal;
import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.dimension.Report;
import dev.orrery.internal.probe.Probe;
import dev.orrery.internal.tick.Round;
import dev.orrery.internal.tick.TeleportCounts;
import dev.orrery.internal.tick.Travel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The teleports of one tick, which the clock knows of only from the nodes' acks. */
final class FarTravel implements Travel {
  final long tick;

  /** How many parcels each node is due, by its number. */
  private final Map<Integer, Integer> arrivals = new TreeMap<>();

  private final Map<Integer, Integer> returns = new TreeMap<>();
  private final List<Reply.Party> parties = new ArrayList<>(0);
  private final Map<Route, List<ToShard.Denial>> denials = new HashMap<>(0);
  private Round.Phase phase = Round.Phase.TICK;
  private TeleportCounts traffic = TeleportCounts.NONE;

  private record Route(int sourceOrdinal, String destination) {}

  FarTravel(long tick) {
    this.tick = tick;
  }

  /** The nodes that take part in the phase under way, if that is not the first. */
  Map<Integer, Integer> parcelsDue() {
    return phase == Round.Phase.ARRIVE ? arrivals : returns;
  }

  void take(Reply.Trips trips) {
    for (int node : trips.arrivalsAt()) {
      arrivals.merge(node, 1, Integer::sum);
    }
    for (int node : trips.returnsAt()) {
      returns.merge(node, 1, Integer::sum);
    }
    boolean arrived = phase == Round.Phase.ARRIVE;
    traffic =
        traffic.plus(
            new TeleportCounts(
                trips.departed(), arrived ? trips.landed() : 0, arrived ? 0 : trips.landed()));
    parties.addAll(trips.parties());
    trips
        .denials()
        .forEach(
            denial ->
                denials
                    .computeIfAbsent(
                        new Route(denial.sourceOrdinal(), denial.refusal().destination()),
                        unused -> new ArrayList<>())
                    .add(denial));
  }

  /** The reports have no travellers. */
  @Override
  public void merge(Report report) {}

  @Override
  public @Nullable Round next(Directory directory) {
    if (phase == Round.Phase.TICK && !arrivals.isEmpty()) {
      phase = Round.Phase.ARRIVE;
    } else if (phase != Round.Phase.RETURN && !returns.isEmpty()) {
      phase = Round.Phase.RETURN;
    } else {
      return null;
    }
    return new Round(phase, 0);
  }

  @Override
  public TeleportCounts traffic() {
    return traffic;
  }

  @Override
  public void tell(Probe probe) {
    for (Reply.Party party : parties) {
      int arrived = party.entities();
      for (ToShard.Denial denial : denialsOf(party)) {
        arrived -= denial.entities();
        probe.travelled(
            party.source(), party.destination(), denial.refusal().cause(), denial.entities());
      }
      if (arrived > 0) {
        probe.travelled(party.source(), party.destination(), null, arrived);
      }
    }
  }

  @Override
  public void forEachEvent(Consumer<Record> action) {
    parties.sort(Comparator.comparingInt(Reply.Party::sourceOrdinal));
    for (Reply.Party party : parties) {
      Map<Integer, Refusal> refusals =
          denialsOf(party).stream()
              .collect(Collectors.toMap(ToShard.Denial::tree, ToShard.Denial::refusal));
      int next = 0;
      for (int tree = 0; tree < party.trees().length; tree++) {
        Refusal refusal = refusals.get(tree);
        for (int end = next + party.trees()[tree]; next < end; next++) {
          EntityId id = new EntityId(party.ids()[next]);
          action.accept(
              refusal == null
                  ? new Event.Teleported(id, party.source(), party.destination())
                  : new Event.Returned(id, party.source(), refusal));
        }
      }
    }
  }

  private List<ToShard.Denial> denialsOf(Reply.Party party) {
    return denials.getOrDefault(new Route(party.sourceOrdinal(), party.destination()), List.of());
  }
}

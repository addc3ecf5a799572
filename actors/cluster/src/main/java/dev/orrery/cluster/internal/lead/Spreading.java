package dev.orrery.cluster.internal.lead;

import dev.orrery.Model;
import dev.orrery.Parameters;
import dev.orrery.Snapshot;
import dev.orrery.cluster.internal.protocol.Lore;
import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.ToNode;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.cluster.internal.protocol.WholeWorld;
import dev.orrery.internal.model.Founding;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.shared.Shared;
import dev.orrery.internal.tick.Seat;
import dev.orrery.internal.view.WorldSnapshot;
import dev.orrery.internal.world.WorldOrigin;
import dev.orrery.internal.world.WorldState;
import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.internal.save.Capture;
import dev.orrery.persistence.internal.save.Catalog;
import dev.orrery.persistence.internal.save.Restored;
import dev.orrery.persistence.internal.save.SaveWriter;
import dev.orrery.persistence.internal.store.Epoch;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.internal.save.Opening;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/** Makes a term's world: it has the nodes found, load, adopt or keep its dimensions. */
final class Spreading implements Opening.Site {
  private final Nodes nodes;
  private final FarDimensions dimensions;
  private final Past past;
  private final Chronicle chronicle;
  private final Optional<Epoch> epoch;
  private final Function<WorldState, Capture> capture;
  private boolean goesOn;

  Spreading(
      Nodes nodes,
      FarDimensions dimensions,
      Past past,
      Chronicle chronicle,
      Optional<Epoch> epoch,
      Function<WorldState, Capture> capture) {
    this.nodes = nodes;
    this.dimensions = dimensions;
    this.past = past;
    this.chronicle = chronicle;
    this.epoch = epoch;
    this.capture = capture;
  }

  /** The world to go on with, and its saves. */
  Opening open(Premises premises, Settings settings) {
    ToNode.Bequest bequest = past.bequest;
    Snapshot snapshot = premises.snapshot();
    Opening opening;
    if (bequest != null) {
      opening =
          Opening.of(
              premises.model(),
              () -> inherit(bequest, Opening.optionsOf(settings)),
              settings,
              this);
    } else {
      opening =
          snapshot == null
              ? Opening.of(premises.model(), settings, this)
              : Opening.of(snapshot, settings, this);
    }
    if (goesOn) {
      opening.world().startup.goOnWith(past);
    }
    return opening;
  }

  @Override
  public SaveStore storeOf(SaveStore named) {
    return epoch.orElseThrow().store();
  }

  /** With no save of its own yet, a run starts again from where it first did. */
  @Override
  public Optional<Long> saveToResume(Catalog catalog) {
    Optional<Lore.Milestone> save =
        past.bequest == null ? catalog.newest().flatMap(past::milestone) : Optional.empty();
    save.ifPresent(
        own -> {
          goesOn = true;
          past.resumeAt(own);
          chronicle.startFrom(own.traffic());
        });
    return save.map(Lore.Milestone::number);
  }

  @Override
  public WorldState create(
      Model model, long seed, Parameters parameters, WorldState.Options options) {
    ModelDef def = (ModelDef) model;
    Shared shared = new Shared(def);
    shared.set(parameters);
    List<Seat.Card> seats = new ArrayList<>();
    for (Founding founding : def.dimensions()) {
      seats.add(Seat.Card.fresh(seats.size(), founding));
    }
    openNodes(seed);
    hand(namesOf(seats), ToShard.Found::new);
    WorldSnapshot rest =
        new WholeWorld(0, seed, shared.freeze(), List.of(), 0, List.of()).snapshot();
    return WorldOrigin.spread(rest, seats, true, dimensions, options);
  }

  @Override
  public WorldState restore(Snapshot snapshot, WorldState.Options options) {
    WorldSnapshot whole = (WorldSnapshot) snapshot;
    List<Seat.Card> seats =
        whole.state.dimensions().values().stream()
            .map(part -> new Seat(part.image(), part.inbox()).card())
            .toList();
    openNodes(snapshot.seed());
    hand(
        namesOf(seats),
        ordinals ->
            new ToShard.Adopt(Arrays.stream(ordinals).mapToObj(whole.state::image).toList()));
    return WorldOrigin.spread(whole, seats, false, dimensions, options);
  }

  @Override
  public Restored load(SaveWriter writer, long number, Model model) {
    return Restored.load(writer.catalog, number, model, ordinal -> false);
  }

  @Override
  public WorldState restore(Restored restored, WorldState.Options options) {
    if (restored.leftOut.isEmpty()) {
      return restore(restored.snapshot, options);
    }
    SortedMap<Integer, String> names = new TreeMap<>();
    restored.leftOut.forEach(listing -> names.put(listing.ordinal(), listing.name()));
    openNodes(restored.snapshot.seed());
    List<Seat.Card> seats =
        hand(names, ordinals -> new ToShard.Load(restored.manifest.number(), ordinals)).stream()
            .flatMap(reply -> ((Reply.Loaded) reply).seats().stream())
            .sorted(Comparator.comparingInt(Seat.Card::ordinal))
            .toList();
    return WorldOrigin.spread((WorldSnapshot) restored.snapshot, seats, false, dimensions, options);
  }

  @Override
  public Capture capture(WorldState world) {
    return capture.apply(world);
  }

  private WorldState inherit(ToNode.Bequest bequest, WorldState.Options options) {
    goesOn = true;
    chronicle.startFrom(Objects.requireNonNull(past.status).figures().traffic());
    for (int node : nodes.present()) {
      for (int ordinal : past.inherits(node) ? past.rolls.get(node).held() : new int[0]) {
        nodes.placement.put(ordinal, node);
      }
    }
    openNodes(bequest.rest().seed());
    return WorldOrigin.spread(
        bequest.rest().snapshot(), bequest.seats(), false, dimensions, options);
  }

  private void openNodes(long seed) {
    nodes.askEach(nodes.present(), node -> new ToNode.Open(node, seed, past.inherits(node)));
  }

  /** Places dimensions, and has each node get its own. */
  private List<Reply> hand(SortedMap<Integer, String> names, Function<int[], ToShard> order) {
    Map<Integer, int[]> byNode = nodes.placement.spread(names);
    return nodes.askEach(
        byNode.keySet(), node -> order.apply(Objects.requireNonNull(byNode.get(node))));
  }

  private static SortedMap<Integer, String> namesOf(List<Seat.Card> seats) {
    SortedMap<Integer, String> names = new TreeMap<>();
    seats.forEach(seat -> names.put(seat.ordinal(), seat.name()));
    return names;
  }
}

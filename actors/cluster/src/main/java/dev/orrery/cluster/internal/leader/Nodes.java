package dev.orrery.cluster.internal.leader;

import dev.orrery.cluster.internal.protocol.Message;
import dev.orrery.cluster.internal.protocol.NodeId;
import dev.orrery.cluster.internal.protocol.ToShard.Update;
import dev.orrery.cluster.internal.setup.ClusterSettings.PlacementRule;
import dev.orrery.cluster.internal.transport.OutgoingMessage;
import dev.orrery.cluster.internal.transport.TermChannel;
import dev.orrery.internal.tick.DimensionEntry;
import dev.orrery.internal.world.WorldReplica;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The nodes of a term, as its boundary reaches them. Whatever a node is sent comes after the
 * changes to its replica, in the same frame. A call that fails ends the term.
 *
 * <p>Only the boundary sends, but for the start and the close, which no boundary overlaps.
 */
final class Nodes {
  /** A node that no command reaches still gets them after this many changes. */
  private static final int MAX_UNTOLD = 64;

  final Placement placement;
  final TermChannel channel;

  private final Consumer<Throwable> onTrouble;
  private final List<List<OutgoingMessage>> unsent = new ArrayList<>();
  private volatile List<Update.Member> all;
  private WorldReplica.@Nullable Tracker replicas;

  Nodes(
      List<Update.Member> first,
      List<PlacementRule> pins,
      TermChannel channel,
      Consumer<Throwable> onTrouble) {
    this.channel = channel;
    this.onTrouble = onTrouble;
    all = List.copyOf(first);
    first.forEach(node -> unsent.add(new ArrayList<>()));
    placement = new Placement(pins, this);
  }

  /** By number, with those that have left. Any thread may ask. */
  List<Update.Member> all() {
    return all;
  }

  /** The numbers of those that have not left. Any thread may ask. */
  List<Integer> present() {
    List<Update.Member> now = all;
    return IntStream.range(0, now.size())
        .filter(node -> now.get(node).isPresent())
        .boxed()
        .toList();
  }

  /** The number of a node that is present. Any thread may ask. */
  Optional<Integer> numberOf(NodeId id) {
    return present().stream().filter(node -> all.get(node).id().equals(id)).findFirst();
  }

  /** Fills each node's replica, and from now on keeps it true. */
  void keep(WorldReplica.Tracker source) {
    replicas = source;
    queueForAll(new Update(source.whole(), all));
  }

  void add(Update.Member joiner) {
    noteChanges();
    List<Update.Member> more = Stream.concat(all.stream(), Stream.of(joiner)).toList();
    queueForAll(new Update(null, more));
    Update whole = new Update(Objects.requireNonNull(replicas).whole(), more);
    unsent.add(new ArrayList<>(List.of(channel.prepare(whole))));
    all = more;
  }

  /** Has no more to do with a node that holds nothing. */
  void dismiss(int node) {
    List<Update.Member> fewer = new ArrayList<>(all);
    fewer.set(node, new Update.Member(all.get(node).name(), all.get(node).id(), false));
    all = List.copyOf(fewer);
    unsent.get(node).clear();
    queueForAll(new Update(null, all));
  }

  void moved(DimensionEntry entry, int node) {
    placement.put(entry.ordinal, node);
    Objects.requireNonNull(replicas).moved(entry.name);
  }

  <R> CompletableFuture<R> ask(int node, Message<R> message) {
    noteChanges();
    return askAsItStands(node, message);
  }

  /** Asks some nodes each its own question, at once. The result has the replies in their order. */
  <R> CompletableFuture<List<R>> askEach(List<Integer> nodes, IntFunction<Message<R>> questionFor) {
    List<CompletableFuture<R>> replies = new ArrayList<>(Collections.nCopies(nodes.size(), null));
    noteChanges();
    // The leader's own node is the first. It is asked last, since the others are further away.
    for (int i = nodes.size() - 1; i >= 0; i--) {
      replies.set(i, askAsItStands(nodes.get(i), questionFor.apply(nodes.get(i))));
    }
    return CompletableFuture.allOf(replies.toArray(CompletableFuture<?>[]::new))
        .thenApply(done -> replies.stream().map(CompletableFuture::join).toList());
  }

  /** Sends what needs no replica, and no reply. */
  void tell(int node, Message<?> message) {
    channel.tell(all.get(node).id(), message);
  }

  <R> R call(int node, Message<R> message) {
    return await(ask(node, message));
  }

  /**
   * Asks every node, and waits once for all, since each waking costs a good part of a round trip.
   */
  <R> List<R> callAll(IntFunction<Message<R>> questionFor) {
    return await(askEach(present(), questionFor));
  }

  <T> T await(CompletableFuture<T> reply) {
    try {
      return TermChannel.await(reply);
    } catch (RuntimeException | Error thrown) {
      // Otherwise a command would take it for its own failure, which another run would not have.
      if (!channel.isClosed()) {
        onTrouble.accept(thrown);
      }
      throw thrown;
    }
  }

  private <R> CompletableFuture<R> askAsItStands(int node, Message<R> message) {
    List<OutgoingMessage> ahead = List.copyOf(unsent.get(node));
    unsent.get(node).clear();
    return channel.ask(all.get(node).id(), ahead, message);
  }

  private void noteChanges() {
    WorldReplica.Diff changes = replicas == null ? null : replicas.take();
    if (changes != null) {
      queueForAll(new Update(changes, null));
    }
  }

  private void queueForAll(Update update) {
    OutgoingMessage letter = channel.prepare(update);
    for (int node : present()) {
      List<OutgoingMessage> letters = unsent.get(node);
      letters.add(letter);
      if (letters.size() > MAX_UNTOLD) {
        channel.tell(all.get(node).id(), List.copyOf(letters));
        letters.clear();
      }
    }
  }
}

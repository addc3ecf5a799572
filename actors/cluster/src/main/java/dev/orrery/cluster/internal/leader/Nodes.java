package dev.orrery.cluster.internal.leader;

import dev.orrery.cluster.internal.protocol.Message;
import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.cluster.internal.protocol.Update;
import dev.orrery.cluster.internal.setup.PlacementRule;
import dev.orrery.cluster.internal.transport.FarSurvey;
import dev.orrery.cluster.internal.transport.OutgoingMessage;
import dev.orrery.cluster.internal.transport.TermChannel;
import dev.orrery.internal.tick.DimensionEntry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pekko.actor.ActorRef;
import org.jspecify.annotations.Nullable;

/**
 * The nodes of a term, as its boundary reaches them. Whatever a node is sent comes after the
 * changes to its mirror, in the same frame. A call that fails ends the term.
 */
final class Nodes implements FarSurvey.Reach {
  /** A node that no command reaches is still told after this many changes. */
  private static final int MAX_UNTOLD = 64;

  final Placement placement;
  final TermChannel channel;

  private final Consumer<Throwable> onTrouble;
  private final List<List<OutgoingMessage>> untold = new ArrayList<>();
  private volatile List<Update.Member> all;
  private @Nullable ReplicaSource mirrors;

  Nodes(
      List<Update.Member> first,
      List<PlacementRule> pins,
      TermChannel channel,
      Consumer<Throwable> onTrouble) {
    this.channel = channel;
    this.onTrouble = onTrouble;
    all = List.copyOf(first);
    first.forEach(node -> untold.add(new ArrayList<>()));
    placement = new Placement(pins, this::all);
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
  Optional<Integer> numberOf(ActorRef door) {
    return present().stream().filter(node -> all.get(node).door().equals(door)).findFirst();
  }

  /** Fills each node's mirror, and from now on keeps it true. */
  synchronized void keep(ReplicaSource source) {
    mirrors = source;
    queueForAll(source.whole(all));
  }

  synchronized void add(Update.Member joiner) {
    noteChanges();
    List<Update.Member> more = Stream.concat(all.stream(), Stream.of(joiner)).toList();
    queueForAll(new Update(null, List.of(), List.of(), null, more));
    untold.add(
        new ArrayList<>(List.of(channel.letter(Objects.requireNonNull(mirrors).whole(more)))));
    all = more;
  }

  /** Has no more to do with a node that holds nothing. */
  synchronized void dismiss(int node) {
    List<Update.Member> fewer = new ArrayList<>(all);
    fewer.set(node, new Update.Member(all.get(node).name(), all.get(node).door(), false));
    all = List.copyOf(fewer);
    untold.get(node).clear();
    queueForAll(new Update(null, List.of(), List.of(), null, all));
  }

  synchronized void moved(DimensionEntry entry, int node) {
    placement.put(entry.ordinal, node);
    Objects.requireNonNull(mirrors).moved(entry.name);
  }

  synchronized CompletableFuture<Reply> ask(int node, Message message) {
    noteChanges();
    return askAsItStands(node, message);
  }

  /** Asks some nodes each its own question, at once, and gives the replies in their order. */
  List<Reply> askEach(Collection<Integer> nodes, IntFunction<Message> questionFor) {
    List<CompletableFuture<Reply>> replies =
        new ArrayList<>(Collections.nCopies(nodes.size(), null));
    synchronized (this) {
      noteChanges();
      // The clock's own node is the first. It is asked last, since the others are further away.
      List<Integer> inOrder = List.copyOf(nodes);
      for (int i = inOrder.size() - 1; i >= 0; i--) {
        replies.set(i, askAsItStands(inOrder.get(i), questionFor.apply(inOrder.get(i))));
      }
    }
    // One wait for all, since each waking costs a good part of a round trip.
    await(CompletableFuture.allOf(replies.toArray(CompletableFuture<?>[]::new)));
    return replies.stream().map(CompletableFuture::join).toList();
  }

  /** Sends what needs no mirror, and no reply. */
  void tell(int node, Message message) {
    channel.tell(all.get(node).door(), message);
  }

  Reply call(int node, Message message) {
    return await(ask(node, message));
  }

  @Override
  public Reply askHolder(int ordinal, ToShard question) {
    return call(placement.nodeOf(ordinal), question);
  }

  @Override
  public List<Reply> askAll(ToShard question) {
    return askEach(present(), node -> question);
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

  private CompletableFuture<Reply> askAsItStands(int node, Message message) {
    List<OutgoingMessage> ahead = List.copyOf(untold.get(node));
    untold.get(node).clear();
    return channel.ask(all.get(node).door(), ahead, message);
  }

  private void noteChanges() {
    Update update = mirrors == null ? null : mirrors.take();
    if (update != null) {
      queueForAll(update);
    }
  }

  private void queueForAll(Update update) {
    OutgoingMessage letter = channel.letter(update);
    for (int node : present()) {
      List<OutgoingMessage> letters = untold.get(node);
      letters.add(letter);
      if (letters.size() > MAX_UNTOLD) {
        channel.tell(all.get(node).door(), List.copyOf(letters));
        letters.clear();
      }
    }
  }
}

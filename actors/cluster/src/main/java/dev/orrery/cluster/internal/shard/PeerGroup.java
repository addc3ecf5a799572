package dev.orrery.cluster.internal.shard;

import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.cluster.internal.protocol.ToShard.Update.Member;
import dev.orrery.cluster.internal.transport.OutgoingMessage;
import dev.orrery.cluster.internal.transport.TermChannel;
import dev.orrery.internal.dimension.Peers;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * One node's messages to and from the others that a dimension spans. They go in step, so only a few
 * from each ever wait here.
 */
final class PeerGroup implements Peers {
  private final PeerGroups owner;
  private final ToShard.GroupId id;
  private final List<Member> members;
  private final int rank;
  private final TermChannel channel;

  private final Map<Place, CompletableFuture<Message>> inbox = new ConcurrentHashMap<>();

  // By rank.
  private final AtomicLongArray arrived;
  private final AtomicLongArray received;

  /** A message's place among those of its sender. */
  private record Place(int from, long number) {}

  PeerGroup(
      PeerGroups owner, ToShard.GroupId id, List<Member> members, int rank, TermChannel channel) {
    this.id = id;
    this.members = members;
    this.rank = rank;
    this.channel = channel;
    this.owner = owner;
    arrived = new AtomicLongArray(members.size());
    received = new AtomicLongArray(members.size());
  }

  void take(int from, Message message) {
    slotOf(new Place(from, arrived.getAndIncrement(from))).complete(message);
  }

  @Override
  public List<String> names() {
    return members.stream().map(Member::name).toList();
  }

  @Override
  public int rank() {
    return rank;
  }

  @Override
  public void send(List<Integer> to, Message message) {
    List<OutgoingMessage> once = List.of(channel.prepare(new ToShard.ToPeer(id, rank, message)));
    to.forEach(other -> channel.tell(members.get(other).id(), once));
  }

  @Override
  public Message receive(int from) {
    Place place = new Place(from, received.getAndIncrement(from));
    Message message = channel.awaitInTerm(slotOf(place));
    inbox.remove(place);
    return message;
  }

  @Override
  public void inTick(long tick, Runnable work) {
    owner.inTick(tick, channel, work);
  }

  @Override
  public void close() {
    owner.leave(id);
  }

  private CompletableFuture<Message> slotOf(Place place) {
    return inbox.computeIfAbsent(place, unused -> new CompletableFuture<>());
  }
}

package dev.orrery.internal.dimension;

import dev.orrery.internal.zone.Band;
import dev.orrery.internal.zone.CellCopy;
import dev.orrery.internal.zone.Exchange;
import dev.orrery.internal.zone.Partition;
import dev.orrery.internal.zone.ZoneChanges;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The trades of one node's stages, as messages to its peers. */
final class PeerExchange implements Exchange<ZoneOutput> {
  final Peers peers;

  /** The ranks of all other nodes. */
  final List<Integer> others;

  private final Band band;
  private boolean hasEnded;
  private Obstacle obstacle = Obstacle.FAILURE;
  private long waitNanos;

  /**
   * Of all zones in this tick. Every node counts them, so that all agree when they are too many.
   */
  private long outputs;

  PeerExchange(Peers peers, Band band) {
    this.peers = peers;
    this.band = band;
    others =
        IntStream.range(0, peers.names().size()).filter(i -> i != peers.rank()).boxed().toList();
  }

  void beginTick() {
    outputs = 0;
    waitNanos = 0;
  }

  boolean hasEnded() {
    return hasEnded;
  }

  /** Why a stage has ended it. */
  Obstacle obstacle() {
    return obstacle;
  }

  /** How long this tick has waited for other nodes. */
  long waitNanos() {
    return waitNanos;
  }

  @Override
  public Band band() {
    return band;
  }

  @Override
  public @Nullable List<Result<ZoneOutput>> tradeResults(List<Result<ZoneOutput>> own) {
    List<ZoneChanges> changes = own.stream().map(Result::changes).toList();
    List<ZoneOutput> whole = own.stream().map(Result::output).toList();
    if (peers.rank() != Partition.HOME) {
      peers.send(List.of(Partition.HOME), new Peers.Results(changes, whole));
    }
    peers.send(
        others.stream().filter(rank -> rank != Partition.HOME).toList(),
        new Peers.Results(changes, whole.stream().map(ZoneOutput::withoutOutputs).toList()));
    whole.forEach(output -> outputs += output.outputCount());
    List<Result<ZoneOutput>> received = receiveResults();
    return outputs > Output.LIMIT ? null : received;
  }

  @Override
  public void decline(Obstacle own) {
    obstacle = own;
    peers.send(others, new Peers.Declined(own));
    receiveResults();
  }

  private @Nullable List<Result<ZoneOutput>> receiveResults() {
    List<Result<ZoneOutput>> received = new ArrayList<>();
    boolean anyDeclined = false;
    for (int rank : others) {
      Peers.Message message = receive(rank);
      if (message instanceof Peers.Results results) {
        for (int i = 0; i < results.changes().size(); i++) {
          received.add(new Result<>(results.changes().get(i), results.outputs().get(i)));
          outputs += results.outputs().get(i).outputCount();
        }
      } else {
        anyDeclined = true;
        obstacle = Collections.min(List.of(obstacle, ((Peers.Declined) message).obstacle()));
      }
    }
    return anyDeclined ? null : received;
  }

  @Override
  public List<CellCopy> tradeCells(List<CellCopy> byRank) {
    others.forEach(rank -> peers.send(List.of(rank), new Peers.Cells(byRank.get(rank))));
    return others.stream().map(this::receiveCells).toList();
  }

  CellCopy receiveCells(int from) {
    return ((Peers.Cells) receive(from)).copy();
  }

  private Peers.Message receive(int from) {
    long before = System.nanoTime();
    Peers.Message message = peers.receive(from);
    waitNanos += System.nanoTime() - before;
    return message;
  }

  @Override
  public void end() {
    hasEnded = true;
    peers.close();
  }
}

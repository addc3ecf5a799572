package dev.orrery.internal.dimension;

import dev.orrery.internal.zone.Band;
import dev.orrery.internal.zone.CellCopy;
import dev.orrery.internal.zone.Exchange;
import dev.orrery.internal.zone.ZoneChanges;
import java.util.ArrayList;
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
  private boolean needsWideHalos;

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
  }

  boolean hasEnded() {
    return hasEnded;
  }

  /** Whether a node has declined since an entity was pushed out of its zone. */
  boolean needsWideHalos() {
    return needsWideHalos;
  }

  @Override
  public Band band() {
    return band;
  }

  @Override
  public @Nullable List<Result<ZoneOutput>> tradeResults(List<Result<ZoneOutput>> own) {
    List<ZoneChanges> changes = own.stream().map(Result::changes).toList();
    List<ZoneOutput> whole = own.stream().map(Result::output).toList();
    if (peers.rank() != Peers.HOME) {
      peers.send(List.of(Peers.HOME), new Peers.Results(changes, whole));
    }
    peers.send(
        others.stream().filter(rank -> rank != Peers.HOME).toList(),
        new Peers.Results(changes, whole.stream().map(ZoneOutput::withoutOutputs).toList()));
    whole.forEach(output -> outputs += output.outputCount());
    List<Result<ZoneOutput>> received = receiveResults();
    return outputs > Output.LIMIT ? null : received;
  }

  @Override
  public void decline(boolean forLackOfWideHalos) {
    needsWideHalos = forLackOfWideHalos;
    peers.send(others, new Peers.Declined(forLackOfWideHalos));
    receiveResults();
  }

  private @Nullable List<Result<ZoneOutput>> receiveResults() {
    List<Result<ZoneOutput>> received = new ArrayList<>();
    boolean anyDeclined = false;
    for (int rank : others) {
      Peers.Message message = peers.receive(rank);
      if (message instanceof Peers.Results results) {
        for (int i = 0; i < results.changes().size(); i++) {
          received.add(new Result<>(results.changes().get(i), results.outputs().get(i)));
          outputs += results.outputs().get(i).outputCount();
        }
      } else {
        anyDeclined = true;
        needsWideHalos |= ((Peers.Declined) message).needsWideHalos();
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
    return ((Peers.Cells) peers.receive(from)).copy();
  }

  @Override
  public void end() {
    hasEnded = true;
    peers.close();
  }
}

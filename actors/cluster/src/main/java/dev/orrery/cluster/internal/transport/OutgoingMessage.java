package dev.orrery.cluster.internal.transport;

import dev.orrery.cluster.internal.protocol.Envelope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A message on its way out. It is written once, however many nodes it goes to. */
public final class OutgoingMessage {
  final Envelope envelope;
  private volatile @Nullable List<byte[]> pieces;

  OutgoingMessage(Envelope envelope) {
    this.envelope = envelope;
  }

  /** Two threads that asked at once would only write the same bytes twice. */
  List<byte[]> pieces(MessageCodec wire) {
    List<byte[]> known = pieces;
    known = known == null ? wire.write(envelope) : known;
    pieces = known;
    return known;
  }
}

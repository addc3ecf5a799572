package dev.orrery.cluster.internal.transport;

import dev.orrery.cluster.internal.protocol.Envelope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A message on its way out. It is written once, however many nodes it goes to. */
public final class OutgoingMessage {
  final Envelope envelope;
  private @Nullable List<byte[]> pieces;

  OutgoingMessage(Envelope envelope) {
    this.envelope = envelope;
  }

  synchronized List<byte[]> pieces(MessageCodec wire) {
    pieces = pieces == null ? wire.write(envelope) : pieces;
    return pieces;
  }
}

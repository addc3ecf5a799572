package dev.orrery.cluster.internal.transport;

import dev.orrery.HookException;
import dev.orrery.Snapshot;
import dev.orrery.cluster.internal.protocol.Envelope;
import dev.orrery.internal.codec.MessageSerializer;
import dev.orrery.internal.codec.MessageSerializer.Surrogate;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.snapshot.WorldSnapshot;
import java.lang.reflect.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns messages into bytes and back, in the format of a save's values. Any thread may use it. */
public final class MessageCodec {

  private final MessageSerializer serializer;

  MessageCodec(ModelDef model) {
    List<Surrogate<?, ?>> surrogates =
        List.of(
            new Surrogate<>(
                Throwable.class,
                SerializedThrowable.class,
                SerializedThrowable::of,
                SerializedThrowable::revive),
            new Surrogate<>(
                HookException.class,
                SerializedThrowable.class,
                SerializedThrowable::of,
                sent -> (HookException) sent.revive()),
            new Surrogate<>(
                StackTraceElement.class,
                SerializedThrowable.Line.class,
                SerializedThrowable.Line::of,
                SerializedThrowable.Line::frame),
            new Surrogate<>(
                Snapshot.class,
                WorldSnapshot.Serialized.class,
                snapshot -> ((WorldSnapshot) snapshot).pack(),
                WorldSnapshot.Serialized::unpack));
    serializer = new MessageSerializer(model, Envelope.Shapes.class, surrogates, Link.PIECE_BYTES);
  }

  List<byte[]> write(Envelope envelope) {
    // A greeting is of no term, and any version must be able to read it.
    return serializer.write(envelope, envelope.term() == 0);
  }

  Envelope read(List<byte[]> pieces) {
    return serializer.read(pieces, Envelope.class);
  }

  /** Throws unless a value can be sent. */
  public void requireFitToTravel(Record value) {
    try {
      serializer.write(value, false);
    } catch (IllegalStateException e) {
      throw new IllegalArgumentException("it cannot travel to another node: " + e.getMessage(), e);
    }
  }

  /** Gives its type to an answer, which travels without one. */
  public @Nullable Object bind(@Nullable Object answer, Type type) {
    return serializer.bind(answer, type);
  }
}

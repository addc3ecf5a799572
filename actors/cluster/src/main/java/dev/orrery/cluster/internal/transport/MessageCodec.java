package dev.orrery.cluster.internal.transport;

import dev.orrery.HookException;
import dev.orrery.Snapshot;
import dev.orrery.cluster.internal.protocol.Envelope;
import dev.orrery.cluster.internal.protocol.NodeReport;
import dev.orrery.cluster.internal.protocol.SerializedWorld;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.model.TypeDef;
import dev.orrery.internal.shared.SharedWrites;
import dev.orrery.internal.snapshot.WorldSnapshot;
import dev.orrery.persistence.internal.decode.MessageReader;
import dev.orrery.persistence.internal.encode.MessageWriter;
import dev.orrery.persistence.internal.encode.Surrogate;
import dev.orrery.persistence.internal.value.ShapeDictionary;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns messages into bytes and back, in the format of a save's values. Any thread may use it. */
public final class MessageCodec {
  public static final ShapeDictionary PROTOCOL = MessageWriter.vocabularyOf(Known.class);

  private final ModelDef model;
  private final List<Surrogate<?, ?>> standIns;
  private final MessageWriter writer;
  private final Queue<MessageReader> spareReaders = new ConcurrentLinkedQueue<>();

  /**
   * Leads to the shapes that need not be spelled out: those of messages, and of the usual answers.
   */
  private record Known(Envelope envelope, NodeReport report, ToShard.Changed changed) {}

  MessageCodec(ModelDef model) {
    this.model = model;
    standIns =
        List.of(
            new Surrogate<>(TypeDef.class, String.class, TypeDef::name, model::type),
            new Surrogate<>(
                SharedWrites.class,
                SharedWrites.Packed.class,
                SharedWrites::pack,
                SharedWrites.Packed::unpack),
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
            new Surrogate<>(Duration.class, String.class, Duration::toString, Duration::parse),
            new Surrogate<>(
                Snapshot.class,
                SerializedWorld.class,
                snapshot -> SerializedWorld.of((WorldSnapshot) snapshot),
                SerializedWorld::snapshot));
    writer = new MessageWriter(standIns, Link.PIECE_BYTES);
  }

  List<byte[]> write(Envelope envelope) {
    // A greeting is of no term, and any version must be able to read it.
    return writer.write(envelope, envelope.term() == 0 ? ShapeDictionary.NONE : PROTOCOL);
  }

  Envelope read(List<byte[]> pieces) {
    return withReader(reader -> reader.read(pieces, Envelope.class, PROTOCOL));
  }

  /** Throws unless a value can be sent. */
  public void requireFitToTravel(Record value) {
    try {
      writer.write(value, PROTOCOL);
    } catch (IllegalStateException e) {
      throw new IllegalArgumentException("it cannot travel to another node: " + e.getMessage(), e);
    }
  }

  /** Gives its type to an answer, which travels without one. */
  public @Nullable Object bind(@Nullable Object answer, Type type) {
    return answer == null
        ? null
        : this.<@Nullable Object>withReader(reader -> reader.bind(answer, type));
  }

  private <T extends @Nullable Object> T withReader(Function<MessageReader, T> work) {
    MessageReader spare = spareReaders.poll();
    MessageReader reader = spare == null ? new MessageReader(model, standIns) : spare;
    try {
      return work.apply(reader);
    } finally {
      spareReaders.add(reader);
    }
  }
}

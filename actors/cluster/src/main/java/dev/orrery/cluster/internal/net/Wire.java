package dev.orrery.cluster.internal.net;

import dev.orrery.HookException;
import dev.orrery.cluster.internal.protocol.Envelope;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.model.TypeDef;
import dev.orrery.internal.shared.SharedWrites;
import dev.orrery.persistence.internal.decode.ParcelReader;
import dev.orrery.persistence.internal.encode.ParcelWriter;
import dev.orrery.persistence.internal.encode.StandIn;
import dev.orrery.persistence.internal.value.Vocabulary;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ExtendedActorSystem;
import org.jspecify.annotations.Nullable;

/** Turns messages into bytes and back, in the format of a save's values. Any thread may use it. */
public final class Wire {
  public static final Vocabulary PROTOCOL = ParcelWriter.vocabularyOf(Envelope.class);

  private final ModelDef model;
  private final List<StandIn<?, ?>> standIns;
  private final ParcelWriter writer;
  private final Queue<ParcelReader> spareReaders = new ConcurrentLinkedQueue<>();

  Wire(ModelDef model, ExtendedActorSystem system) {
    this.model = model;
    standIns =
        List.of(
            new StandIn<>(TypeDef.class, String.class, TypeDef::name, model::type),
            new StandIn<>(
                SharedWrites.class,
                SharedWrites.Packed.class,
                SharedWrites::pack,
                SharedWrites.Packed::unpack),
            new StandIn<>(Throwable.class, Thrown.class, Thrown::of, Thrown::revive),
            new StandIn<>(
                HookException.class,
                Thrown.class,
                Thrown::of,
                sent -> (HookException) sent.revive()),
            new StandIn<>(
                StackTraceElement.class, Thrown.Line.class, Thrown.Line::of, Thrown.Line::frame),
            new StandIn<>(Duration.class, String.class, Duration::toString, Duration::parse),
            new StandIn<>(
                ActorRef.class,
                String.class,
                door ->
                    door.path()
                        .toSerializationFormatWithAddress(system.provider().getDefaultAddress()),
                path -> system.provider().resolveActorRef(path)));
    writer = new ParcelWriter(standIns, Link.PIECE_BYTES);
  }

  List<byte[]> write(Envelope envelope) {
    // A greeting is of no term, and any version must be able to read it.
    return writer.write(envelope, envelope.term() == 0 ? Vocabulary.NONE : PROTOCOL);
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

  private <T extends @Nullable Object> T withReader(Function<ParcelReader, T> work) {
    ParcelReader spare = spareReaders.poll();
    ParcelReader reader = spare == null ? new ParcelReader(model, standIns) : spare;
    try {
      return work.apply(reader);
    } finally {
      spareReaders.add(reader);
    }
  }
}

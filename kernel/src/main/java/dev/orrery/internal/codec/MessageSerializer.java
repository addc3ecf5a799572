package dev.orrery.internal.codec;

import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.format.ByteSink;
import dev.orrery.internal.format.ByteSource;
import dev.orrery.internal.format.ShapeDictionary;
import dev.orrery.internal.format.Struct;
import dev.orrery.internal.format.ValueReader;
import dev.orrery.internal.format.ValueWriter;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.model.TypeDef;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.shared.SharedWrites;
import dev.orrery.internal.teleport.TeleportBatch;
import dev.orrery.internal.value.ValueSchema;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a message between nodes into bytes and back, as a save's values with all pages in line. The
 * declared types decide what is made, and no name in the bytes ever loads a class. Any thread may
 * use it.
 */
public final class MessageSerializer {
  private static final Struct.Shape BATCH =
      new Struct.Shape("Batch", "sourceOrdinal", "source", "destination", "travellers", "trees");

  private final ModelDef model;
  private final ShapeDictionary dictionary;
  private final List<Surrogate<?, ?>> surrogates;
  private final int pieceBytes;
  private final Queue<MessageReader> spareReaders = new ConcurrentLinkedQueue<>();

  /** Has the objects of a class travel as values of another. */
  public record Surrogate<T, S>(
      Class<T> type, Class<S> form, Function<T, S> pack, Function<S, T> unpack) {
    Object packAny(Object value) {
      return pack.apply(type.cast(value));
    }

    T unpackAny(Object value) {
      return unpack.apply(form.cast(value));
    }
  }

  /** Both ends know the records that {@code protocol} leads to, so those are not spelled out. */
  public MessageSerializer(
      ModelDef model, Class<?> protocol, List<Surrogate<?, ?>> more, int pieceBytes) {
    this.model = model;
    this.pieceBytes = pieceBytes;
    dictionary = dictionaryOf(protocol);
    surrogates = new ArrayList<>(more);
    surrogates.add(new Surrogate<>(TypeDef.class, String.class, TypeDef::name, model::type));
    surrogates.add(
        new Surrogate<>(
            SharedWrites.class,
            SharedWrites.Packed.class,
            SharedWrites::pack,
            SharedWrites.Packed::unpack));
  }

  /** A text that is equal in two builds if they can read each other's messages. */
  public static String fingerprintOf(Class<?> protocol) {
    return dictionaryOf(protocol).toString();
  }

  /** The shapes of travellers, and of all records that a type's declaration leads to. */
  private static ShapeDictionary dictionaryOf(Class<?> protocol) {
    Set<Class<?>> reached = new TreeSet<>(Comparator.comparing(Class::getName));
    reach(protocol, reached);
    List<Struct.Shape> shapes = new ArrayList<>(List.of(BATCH));
    shapes.addAll(StateEncoder.SHAPES);
    reached.stream().filter(Class::isRecord).map(ValueEncoder::shapeOf).forEach(shapes::add);
    return new ShapeDictionary(shapes);
  }

  private static void reach(Type type, Set<Class<?>> reached) {
    if (type instanceof ParameterizedType generic) {
      Stream.of(generic.getActualTypeArguments()).forEach(part -> reach(part, reached));
    } else if (type instanceof Class<?> plain && reached.add(plain)) {
      ValueSchema.of(plain).referencedTypes().forEach(part -> reach(part, reached));
    }
  }

  /**
   * The bytes in pieces, so that no array limits their number.
   *
   * @param forAnyBuild whether to spell out all records
   */
  public List<byte[]> write(Record message, boolean forAnyBuild) {
    ShapeDictionary known = forAnyBuild ? ShapeDictionary.NONE : dictionary;
    List<byte[]> pieces = new ArrayList<>(1);
    ByteSink sink = new ByteSink(pieceBytes, full -> pieces.add(full.toArray()));
    known.announce(sink);
    new ValueWriter(sink, this::unfold, known).write(message);
    pieces.add(sink.toArray());
    return pieces;
  }

  public <T extends Record> T read(List<byte[]> pieces, Class<T> type) {
    ByteSource bytes = ByteSource.of(pieces);
    Object node = new ValueReader(bytes, dictionary.announcedIn(bytes)).readLast();
    return Struct.as(type, bindNode(node, type), "a message");
  }

  /** Gives its type to what was read as {@code Object}. Anything else stays as it is. */
  public @Nullable Object bind(@Nullable Object value, Type type) {
    return value instanceof MessageReader.Unbound unbound ? bindNode(unbound.node(), type) : value;
  }

  private @Nullable Object bindNode(@Nullable Object node, Type type) {
    MessageReader spare = spareReaders.poll();
    MessageReader reader = spare == null ? new MessageReader(model, surrogates) : spare;
    try {
      return reader.binder.bindAlone(node, Slot.of(type, "a message"));
    } finally {
      spareReaders.add(reader);
    }
  }

  private Object unfold(Object value) {
    if (value instanceof Struct || value instanceof List || value instanceof byte[]) {
      return value;
    } else if (value instanceof long[] || value instanceof int[]) {
      return ByteSink.bytesOf(value);
    } else if (value instanceof DimensionState dimension) {
      return dimension(dimension);
    } else if (value instanceof TeleportBatch batch) {
      return batch(batch);
    } else if (value instanceof EntityTable table) {
      return StateEncoder.IN_LINE.table(table);
    } else if (value instanceof SharedStore shared) {
      return StateEncoder.IN_LINE.record("Shared", shared::writeTo);
    }
    for (Surrogate<?, ?> surrogate : surrogates) {
      if (surrogate.type().isInstance(value)) {
        Object packed = surrogate.packAny(value);
        return packed instanceof String ? packed : unfold(packed);
      }
    }
    return ValueEncoder.unfold(value);
  }

  private static Struct dimension(DimensionState dimension) {
    return StateEncoder.IN_LINE.record(
        "Dimension",
        out -> {
          out.value("name", dimension.name());
          out.value("ordinal", dimension.contents().ordinal);
          out.value("type", dimension.type().name());
          // The clock has the inbox.
          dimension.writeTo(out, List.of());
        });
  }

  private static Struct batch(TeleportBatch batch) {
    long[] trees = new long[2 * batch.treeCount()];
    for (int tree = 0; tree < batch.treeCount(); tree++) {
      trees[2 * tree] = batch.root(tree);
      trees[2 * tree + 1] = batch.departureNumber(tree);
    }
    return BATCH.of(
        batch.sourceOrdinal,
        batch.source,
        batch.destination,
        StateEncoder.IN_LINE.population(batch.travellers),
        trees);
  }
}

package dev.orrery.persistence.internal.encode;

import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.teleport.TeleportBatch;
import dev.orrery.persistence.internal.value.ByteSink;
import dev.orrery.persistence.internal.value.ShapeDictionary;
import dev.orrery.persistence.internal.value.Struct;
import dev.orrery.persistence.internal.value.ValueWriter;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Writes a message between nodes as a save's values are written, with all its pages in line. Any
 * thread may use it.
 */
public final class MessageWriter {

  private static final Struct.Shape BATCH =
      new Struct.Shape("Batch", "sourceOrdinal", "source", "destination", "travellers", "trees");

  private final TableEncoder tables = new TableEncoder(Pages.IN_LINE);
  private final List<Surrogate<?, ?>> surrogates;
  private final int pieceBytes;

  public MessageWriter(List<Surrogate<?, ?>> surrogates, int pieceBytes) {
    this.surrogates = surrogates;
    this.pieceBytes = pieceBytes;
  }

  /** The shapes of travellers, and of all records that a type's declaration leads to. */
  public static ShapeDictionary vocabularyOf(Class<?> message) {
    Set<Class<?>> reached = new HashSet<>();
    reach(message, reached);
    return new ShapeDictionary(
        Stream.of(
                Stream.of(BATCH),
                TableEncoder.SHAPES.stream(),
                reached.stream()
                    .filter(Class::isRecord)
                    .sorted(Comparator.comparing(Class::getName))
                    .map(ValueEncoder::shapeOf))
            .flatMap(shapes -> shapes)
            .toList());
  }

  private static void reach(Type type, Set<Class<?>> reached) {
    if (type instanceof ParameterizedType generic) {
      Stream.of(generic.getActualTypeArguments()).forEach(part -> reach(part, reached));
    } else if (type instanceof Class<?> plain && reached.add(plain)) {
      if (plain.isRecord()) {
        Stream.of(plain.getRecordComponents())
            .forEach(part -> reach(part.getGenericType(), reached));
      } else if (plain.isSealed()) {
        Stream.of(plain.getPermittedSubclasses()).forEach(variant -> reach(variant, reached));
      }
    }
  }

  /** The bytes in pieces, so that no array limits their number. */
  public List<byte[]> write(Record message, ShapeDictionary dictionary) {
    List<byte[]> pieces = new ArrayList<>(1);
    ByteSink sink = new ByteSink(pieceBytes, full -> pieces.add(full.toArray()));
    dictionary.announce(sink);
    new ValueWriter(sink, this::unfold, dictionary).write(message);
    pieces.add(sink.toArray());
    return pieces;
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
    } else if (value instanceof SharedStore shared) {
      return new RecordWriter(tables, true).finish("Shared", shared::writeTo);
    }
    for (Surrogate<?, ?> surrogate : surrogates) {
      if (surrogate.type().isInstance(value)) {
        Object packed = surrogate.packAny(value);
        return packed instanceof String ? packed : unfold(packed);
      }
    }
    return ValueEncoder.unfold(value);
  }

  private Struct dimension(DimensionState dimension) {
    RecordWriter record = new RecordWriter(tables, true);
    record.value("name", dimension.name());
    record.value("ordinal", dimension.contents().ordinal);
    record.value("type", dimension.type().name());
    // The clock has the inbox.
    return record.finish("Dimension", out -> dimension.writeTo(out, List.of()));
  }

  private Struct batch(TeleportBatch batch) {
    long[] trees = new long[2 * batch.treeCount()];
    for (int tree = 0; tree < batch.treeCount(); tree++) {
      trees[2 * tree] = batch.root(tree);
      trees[2 * tree + 1] = batch.departureNumber(tree);
    }
    return BATCH.of(
        batch.sourceOrdinal,
        batch.source,
        batch.destination,
        tables.population(batch.travellers),
        trees);
  }
}

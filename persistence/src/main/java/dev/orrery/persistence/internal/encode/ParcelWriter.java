package dev.orrery.persistence.internal.encode;

import dev.orrery.internal.dimension.DimensionImage;
import dev.orrery.internal.entity.Contents;
import dev.orrery.internal.shared.Shared;
import dev.orrery.internal.teleport.Batch;
import dev.orrery.persistence.internal.value.ByteSink;
import dev.orrery.persistence.internal.value.Struct;
import dev.orrery.persistence.internal.value.ValueWriter;
import dev.orrery.persistence.internal.value.Vocabulary;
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
public final class ParcelWriter {
  private static final Struct.Shape IMAGE =
      new Struct.Shape(
          "Image", "name", "ordinal", "type", "quarantine", "asleep", "anonymousJobs", "contents");
  private static final Struct.Shape BATCH =
      new Struct.Shape("Batch", "sourceOrdinal", "source", "destination", "travellers", "trees");

  private final ContentsEncoder contents = new ContentsEncoder(Pages.IN_LINE);
  private final TableEncoder tables = new TableEncoder(Pages.IN_LINE);
  private final List<StandIn<?, ?>> standIns;
  private final int pieceBytes;

  public ParcelWriter(List<StandIn<?, ?>> standIns, int pieceBytes) {
    this.standIns = standIns;
    this.pieceBytes = pieceBytes;
  }

  /** The shapes of travellers, and of all records that a type's declaration leads to. */
  public static Vocabulary vocabularyOf(Class<?> message) {
    Set<Class<?>> reached = new HashSet<>();
    reach(message, reached);
    return new Vocabulary(
        Stream.of(
                Stream.of(BATCH),
                TableEncoder.SHAPES.stream(),
                reached.stream()
                    .filter(Class::isRecord)
                    .sorted(Comparator.comparing(Class::getName))
                    .map(Unfolding::shapeOf))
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
  public List<byte[]> write(Record message, Vocabulary vocabulary) {
    List<byte[]> pieces = new ArrayList<>(1);
    ByteSink sink = new ByteSink(pieceBytes, full -> pieces.add(full.toArray()));
    vocabulary.announce(sink);
    new ValueWriter(sink, this::unfold, vocabulary).write(message);
    pieces.add(sink.toArray());
    return pieces;
  }

  private Object unfold(Object value) {
    if (value instanceof Struct || value instanceof List || value instanceof byte[]) {
      return value;
    } else if (value instanceof long[] || value instanceof int[]) {
      return ByteSink.bytesOf(value);
    } else if (value instanceof DimensionImage image) {
      return image(image);
    } else if (value instanceof Batch batch) {
      return batch(batch);
    } else if (value instanceof Shared shared) {
      return contents.shared(shared);
    }
    for (StandIn<?, ?> standIn : standIns) {
      if (standIn.type().isInstance(value)) {
        Object packed = standIn.packAny(value);
        return packed instanceof String ? packed : unfold(packed);
      }
    }
    return Unfolding.unfold(value);
  }

  private Struct image(DimensionImage image) {
    Contents held = image.contents();
    return IMAGE.of(
        image.name(),
        held.ordinal,
        image.type().name(),
        image.quarantine(),
        held.asleep,
        held.jobs.anonymous,
        contents.contents(held));
  }

  private Struct batch(Batch batch) {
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

package dev.orrery.persistence.internal.decode;

import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.entity.Contents;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.model.TypeDef;
import dev.orrery.internal.model.Versions;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.teleport.TeleportBatch;
import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.internal.encode.SharedCell;
import dev.orrery.persistence.internal.encode.Surrogate;
import dev.orrery.persistence.internal.pack.KnownPages;
import dev.orrery.persistence.internal.pack.PackReader;
import dev.orrery.persistence.internal.value.ByteSource;
import dev.orrery.persistence.internal.value.MalformedException;
import dev.orrery.persistence.internal.value.ShapeDictionary;
import dev.orrery.persistence.internal.value.Struct;
import dev.orrery.persistence.internal.value.ValueReader;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads what a {@link dev.orrery.persistence.internal.encode.MessageWriter} wrote. The declared
 * types decide what is made, and no name in the bytes ever loads a class. One thread at a time may
 * use it.
 */
public final class MessageReader {
  private final ModelDef model;
  private final ContentsDecoder contents;
  private final Binder binder;

  /** What a component that is declared as {@code Object} holds, until its type is known. */
  private record Unbound(Object node) {}

  public MessageReader(ModelDef model, List<Surrogate<?, ?>> standIns) {
    this.model = model;
    Versions versions = model.saves().versions();
    contents =
        new ContentsDecoder(
            model,
            new UpgradeMapping(versions, versions.current()),
            new PackReader(SaveStore.inMemory(), Map.of()),
            new KnownPages());
    binder = contents.binder;
    binder.readers.put(Object.class, Unbound::new);
    binder.readers.put(long[].class, MessageReader::longs);
    binder.readers.put(int[].class, MessageReader::ints);
    readAs(DimensionState.class, this::image);
    readAs(TeleportBatch.class, this::batch);
    readAs(SharedStore.class, contents::shared);
    readAs(SharedCell.class, this::cell);
    for (Surrogate<?, ?> standIn : standIns) {
      Slot form = BuiltInValues.slot(standIn.form(), "a message");
      binder.readers.put(
          standIn.type(),
          node -> standIn.unpackAny(Objects.requireNonNull(binder.bind(node, form))));
    }
  }

  public <T extends Record> T read(List<byte[]> pieces, Class<T> type, ShapeDictionary vocabulary) {
    List<ByteBuffer> buffers = new ArrayList<>(pieces.size());
    long size = 0;
    for (byte[] piece : pieces) {
      buffers.add(ByteBuffer.wrap(piece));
      size += piece.length;
    }
    ByteSource bytes = new ByteSource(buffers.iterator(), size);
    ValueReader reader = new ValueReader(bytes, vocabulary.announcedIn(bytes));
    Object node = reader.read();
    reader.finish();
    return Struct.as(type, bindNode(node, type), "a message");
  }

  /** Gives its type to what was read as {@code Object}. Anything else stays as it is. */
  public @Nullable Object bind(@Nullable Object value, Type type) {
    return value instanceof Unbound unbound ? bindNode(unbound.node, type) : value;
  }

  private @Nullable Object bindNode(@Nullable Object node, Type type) {
    try {
      return binder.bind(node, BuiltInValues.slot(type, "a message"));
    } finally {
      binder.forget();
    }
  }

  private void readAs(Class<?> type, Function<Struct, Object> reader) {
    binder.readers.put(type, node -> reader.apply(Struct.as(Struct.class, node, "a part")));
  }

  /** Its contents are frozen. */
  private DimensionState image(Struct sent) {
    TypeDef type = model.type(sent.text("type"));
    Contents held =
        contents.contents(
            sent.struct("contents"),
            new ContentsDecoder.Holder(
                sent.text("name"),
                sent.count("ordinal"),
                Versions.Owner.NONE,
                type.variables(),
                type.storages(),
                type.layers()));
    held.asleep = sent.get("asleep", Boolean.class);
    int anonymous = sent.count("anonymousJobs");
    if (anonymous > 0) {
      // As in a save they were counted as left out, and here they are still pending.
      held.jobs.anonymous = anonymous;
      held.jobs.lost -= anonymous;
    }
    return new DimensionState(sent.text("name"), type, held, (String) sent.any("quarantine"));
  }

  private TeleportBatch batch(Struct sent) {
    TeleportBatch batch =
        new TeleportBatch(
            sent.count("sourceOrdinal"),
            sent.text("source"),
            sent.text("destination"),
            contents.travellers(sent.struct("travellers")));
    long[] trees = longs(sent.get("trees", byte[].class));
    if (trees.length % 2 != 0) {
      throw new MalformedException("a list of travellers is cut short");
    }
    for (int i = 0; i < trees.length; i += 2) {
      batch.add(trees[i], trees[i + 1]);
    }
    return batch;
  }

  private SharedCell cell(Struct sent) {
    FieldDef field =
        model.shared().values().fieldDefs().stream()
            .filter(own -> own.name().equals(sent.text("field")))
            .findFirst()
            .orElseThrow(
                () -> new MalformedException("a message sets a shared value that the model lacks"));
    return new SharedCell(field, contents.tables.cellOf(field, sent.any("cell")));
  }

  private static long[] longs(Object node) {
    byte[] bytes = Struct.as(byte[].class, node, "numbers");
    long[] numbers = new long[bytes.length / Long.BYTES];
    ByteSource.of(bytes).readAllCells(numbers, numbers.length);
    return numbers;
  }

  private static int[] ints(Object node) {
    byte[] bytes = Struct.as(byte[].class, node, "numbers");
    int[] numbers = new int[bytes.length / Integer.BYTES];
    ByteSource.of(bytes).readAllCells(numbers, numbers.length);
    return numbers;
  }
}

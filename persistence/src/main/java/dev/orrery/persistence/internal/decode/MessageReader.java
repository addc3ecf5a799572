package dev.orrery.persistence.internal.decode;

import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.shared.SharedChanges;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.teleport.TeleportBatch;
import dev.orrery.persistence.internal.encode.Surrogate;
import dev.orrery.persistence.internal.value.ByteSource;
import dev.orrery.persistence.internal.value.MalformedException;
import dev.orrery.persistence.internal.value.ShapeDictionary;
import dev.orrery.persistence.internal.value.Struct;
import dev.orrery.persistence.internal.value.ValueReader;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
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
  private final StateDecoder decoder;

  /** The shared state of a new world, which says what type of value each table holds. */
  private final SharedStore declared;

  private final Binder binder;

  /** What a component that is declared as {@code Object} holds, until its type is known. */
  private record Unbound(Object node) {}

  public MessageReader(ModelDef model, List<Surrogate<?, ?>> surrogates) {
    this.model = model;
    decoder = new StateDecoder(model, model.saves().versions().current());
    declared = new SharedStore(model);
    binder = decoder.binder;
    binder.readers.put(Object.class, Unbound::new);
    binder.readers.put(long[].class, MessageReader::longs);
    binder.readers.put(int[].class, MessageReader::ints);
    readAs(DimensionState.class, this::dimension);
    readAs(TeleportBatch.class, this::batch);
    readAs(SharedStore.class, decoder::shared);
    readAs(SharedChanges.Value.class, this::sharedValue);
    readAs(SharedChanges.Rows.class, this::sharedRows);
    for (Surrogate<?, ?> surrogate : surrogates) {
      Slot form = BuiltInValues.slot(surrogate.form(), "a message");
      binder.readers.put(
          surrogate.type(),
          node -> surrogate.unpackAny(Objects.requireNonNull(binder.bind(node, form))));
    }
  }

  public <T extends Record> T read(List<byte[]> pieces, Class<T> type, ShapeDictionary dictionary) {
    List<ByteBuffer> buffers = new ArrayList<>(pieces.size());
    long size = 0;
    for (byte[] piece : pieces) {
      buffers.add(ByteBuffer.wrap(piece));
      size += piece.length;
    }
    ByteSource bytes = new ByteSource(buffers.iterator(), size);
    ValueReader reader = new ValueReader(bytes, dictionary.announcedIn(bytes));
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

  private DimensionState dimension(Struct sent) {
    String type = sent.text("type");
    return decoder.dimension(
        sent, sent.text("name"), sent.count("ordinal"), model.type(type), type);
  }

  private TeleportBatch batch(Struct sent) {
    TeleportBatch batch =
        new TeleportBatch(
            sent.count("sourceOrdinal"),
            sent.text("source"),
            sent.text("destination"),
            decoder.population(sent.struct("travellers"), retired -> {}, List.of()));
    long[] trees = longs(sent.get("trees", byte[].class));
    if (trees.length % 2 != 0) {
      throw new MalformedException("a list of travellers is cut short");
    }
    for (int i = 0; i < trees.length; i += 2) {
      batch.add(trees[i], trees[i + 1]);
    }
    return batch;
  }

  private SharedChanges.Value sharedValue(Struct sent) {
    FieldDef field =
        model.shared().values().fieldDefs().stream()
            .filter(own -> own.name().equals(sent.text("field")))
            .findFirst()
            .orElseThrow(
                () -> new MalformedException("a message sets a shared value that the model lacks"));
    return new SharedChanges.Value(field, decoder.tables.cellOf(field, sent.any("cell")));
  }

  private SharedChanges.Rows sharedRows(Struct sent) {
    int part = sent.count("part");
    String table = sent.text("table");
    Struct delta = sent.struct("delta");
    List<Object> values = new ArrayList<>();
    // A table of numbers has none, and a command may have added it.
    if (!delta.list("values").isEmpty()) {
      Slot slot = BuiltInValues.slot(SharedChanges.tableOf(declared, part, table).valueType, table);
      delta
          .list("values")
          .forEach(plain -> values.add(Objects.requireNonNull(binder.bind(plain, slot))));
    }
    List<String> keys =
        delta.list("keys").stream().map(key -> Struct.as(String.class, key, "a key")).toList();
    return new SharedChanges.Rows(
        part,
        table,
        new KeyedRows.Delta(
            delta.count("size"),
            ints(delta.any("rows")),
            keys,
            longs(delta.any("numbers")),
            values));
  }

  private static long[] longs(@Nullable Object node) {
    byte[] bytes = Struct.as(byte[].class, node, "numbers");
    long[] numbers = new long[bytes.length / Long.BYTES];
    ByteSource.of(bytes).readAllCells(numbers, numbers.length);
    return numbers;
  }

  private static int[] ints(@Nullable Object node) {
    byte[] bytes = Struct.as(byte[].class, node, "numbers");
    int[] numbers = new int[bytes.length / Integer.BYTES];
    ByteSource.of(bytes).readAllCells(numbers, numbers.length);
    return numbers;
  }
}

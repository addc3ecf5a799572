package dev.orrery.internal.codec;

import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.format.ByteSource;
import dev.orrery.internal.format.MalformedException;
import dev.orrery.internal.format.Struct;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.shared.SharedTracker.SharedChanges;
import dev.orrery.internal.teleport.TeleportBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the objects of messages from their plain values. One thread at a time may use it. */
final class MessageReader {
  private final ModelDef model;
  private final StateDecoder decoder;

  /** The shared state of a new world, which says what type of value each table holds. */
  private final SharedStore declared;

  final Binder binder;

  /** What a component that is declared as {@code Object} holds, until its type is known. */
  record Unbound(Object node) {}

  MessageReader(ModelDef model, List<MessageSerializer.Surrogate<?, ?>> surrogates) {
    this.model = model;
    decoder = new StateDecoder(model, model.version());
    declared = new SharedStore(model);
    binder = decoder.binder;
    binder.readers.put(Object.class, Unbound::new);
    binder.readers.put(long[].class, MessageReader::longs);
    binder.readers.put(int[].class, MessageReader::ints);
    readAs(DimensionState.class, this::dimension);
    readAs(TeleportBatch.class, this::batch);
    readAs(EntityTable.class, decoder::table);
    readAs(SharedStore.class, decoder::shared);
    readAs(SharedChanges.Value.class, this::sharedValue);
    readAs(SharedChanges.Rows.class, this::sharedRows);
    for (MessageSerializer.Surrogate<?, ?> surrogate : surrogates) {
      Slot form = Slot.of(surrogate.form(), "a message");
      binder.readers.put(
          surrogate.type(),
          node -> surrogate.unpackAny(Objects.requireNonNull(binder.bind(node, form))));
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
            decoder.population(sent.struct("travellers"), false, retired -> {}, List.of()));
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
      Slot slot = Slot.of(SharedChanges.tableOf(declared, part, table).valueType, table);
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
    return (long[]) ByteSource.cellsOf(Struct.as(byte[].class, node, "numbers"), long.class);
  }

  private static int[] ints(@Nullable Object node) {
    return (int[]) ByteSource.cellsOf(Struct.as(byte[].class, node, "numbers"), int.class);
  }
}

package dev.orrery.internal.model;

import dev.orrery.Command;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.command.BuiltIn;
import dev.orrery.internal.field.StorageDef;
import dev.orrery.internal.value.SavedNames;
import dev.orrery.internal.value.ValueCheck;
import dev.orrery.internal.value.ValueSchema;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The classes of a model's commands. */
public record CommandTypes(Set<Class<?>> types, SharedDef shared, Map<String, Class<?>> records) {
  /** How deep commands may hold, or run, one another. */
  public static final int MAX_DEPTH = 64;

  /** Throws unless the class is a record that implements {@code Command} with values alone. */
  static void check(Class<?> type) {
    if (!type.isRecord() || !Command.class.isAssignableFrom(type)) {
      throw new IllegalArgumentException(
          "a command is a record that implements Command, and " + type.getName() + " is not");
    }
    ValueCheck.requireCommand(type, AnswerTypes.ofCommand(type));
  }

  /** Throws unless the command, and each command that it holds, is the model's or ready-made. */
  public void require(@Nullable Object command) {
    require(command, 1);
  }

  private void require(@Nullable Object command, int depth) {
    Class<?> type = Objects.requireNonNull(command, "the command is null").getClass();
    if (command instanceof BuiltIn builtIn) {
      requireKnownParts(builtIn);
      return;
    }
    if (!types.contains(type)) {
      throw new IllegalArgumentException(
          type.isRecord()
              ? "command %s is not in the model; add it, or the part that has it, with Model.builder().commands(...) or with(...)"
                  .formatted(type.getSimpleName())
              : "a command must be a record, so that it can be stored and sent; only a host may run"
                  + " a lambda, with executeLocal");
    }
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException(
          "commands may hold commands at most " + MAX_DEPTH + " deep");
    }
    for (Object held : ValueSchema.of(type).partsDeclaredAs(Command.class, command)) {
      require(held, depth + 1);
    }
  }

  /**
   * A command may have to be saved before it runs, and a save holds nothing that its model lacks.
   */
  private void requireKnownParts(BuiltIn command) {
    if (command instanceof BuiltIn.SetShared set && !shared.values().has(set.field())) {
      throw new IllegalArgumentException(
          "the model has no shared value %s; %s"
              .formatted(
                  Names.quote(set.field().name()), shared.values().explainLackOf(set.field())));
    }
    if (command instanceof BuiltIn.Store store
        && !shared.homes().containsKey((StorageDef<?>) store.storage())) {
      throw new IllegalArgumentException(
          "storage %s is not declared with sharedStorage, or has another type of value"
              .formatted(Names.quote(store.storage().name())));
    }
    Record creation = command instanceof BuiltIn.AddDimension add ? add.creation() : null;
    if (creation != null
        && records.get(SavedNames.of(creation.getClass())) != creation.getClass()) {
      throw new IllegalArgumentException(
          "no type of dimension is created with a " + creation.getClass().getSimpleName());
    }
  }
}

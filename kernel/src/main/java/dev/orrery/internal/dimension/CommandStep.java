package dev.orrery.internal.dimension;

import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Query;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.model.AnswerTypes;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.teleport.PackedTree;
import java.lang.reflect.Type;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a command has one dimension do. All but {@link Local} are values, so they can travel. */
public sealed interface CommandStep {
  String WHAT = "a World";

  /** Does it, and gives the answer if there is one. */
  @Nullable Object run(Dimension dimension, Lease lease);

  default Type answerType() {
    return Void.class;
  }

  /** The work of a {@link Command.InDimension}. */
  record RunIn(Command<?> command) implements CommandStep {
    @Override
    public Type answerType() {
      return AnswerTypes.ofCommand(command.getClass());
    }

    @Override
    public @Nullable Object run(Dimension dimension, Lease lease) {
      return ((Command.InDimension<?>) command).runIn(dimension);
    }
  }

  /** The work of a {@link Command.OnEntity}, whose entity is here. */
  record RunOn(Command<?> command, EntityId id) implements CommandStep {
    @Override
    public Type answerType() {
      return AnswerTypes.ofCommand(command.getClass());
    }

    @Override
    public @Nullable Object run(Dimension dimension, Lease lease) {
      return ((Command.OnEntity<?>) command)
          .runOn(dimension, lease.handle(lease.population.find(id.value())));
    }
  }

  /** A host's lambda. */
  record Local(Function<Dimension, ?> code) implements CommandStep {
    @Override
    public @Nullable Object run(Dimension dimension, Lease lease) {
      return code.apply(dimension);
    }
  }

  /** Sends an entity off. */
  record Depart(EntityId id, String destination) implements CommandStep {
    @Override
    public @Nullable Object run(Dimension dimension, Lease lease) {
      lease.editor(WHAT).depart(lease.population.find(id.value()), destination);
      return null;
    }
  }

  /** Sends every entity off. */
  record Evacuate(String destination) implements CommandStep {
    @Override
    public @Nullable Object run(Dimension dimension, Lease lease) {
      for (Entity resident : dimension.all(Query.EVERYTHING)) {
        if (resident.mount() == null) {
          lease.editor("a resident").depart(lease.addressOf(resident), destination);
        }
      }
      return null;
    }
  }

  /** Removes each entity that has an end hook, since the dimension is about to be removed. */
  record EndAll() implements CommandStep {
    @Override
    public @Nullable Object run(Dimension dimension, Lease lease) {
      ModelDef model = lease.population.model;
      for (int kind : model.kindsWithEndHooks()) {
        for (Entity resident : dimension.all(model.kind(kind))) {
          lease.editor(WHAT).removeWithDimension(lease.addressOf(resident));
        }
      }
      return null;
    }
  }

  /** Removes a tree, and answers it. */
  record Pack(EntityId id, long serial) implements CommandStep {
    @Override
    public Type answerType() {
      return PackedTree.class;
    }

    @Override
    public PackedTree run(Dimension dimension, Lease lease) {
      long root = lease.population.find(id.value());
      PackedTree packed = PackedTree.of(lease.population, root, lease.tick(), serial);
      lease.editor(WHAT).removeTree(root);
      return packed;
    }
  }

  /** Puts a tree in. */
  record Unpack(PackedTree tree) implements CommandStep {
    @Override
    public @Nullable Object run(Dimension dimension, Lease lease) {
      lease.editor(WHAT).change(() -> tree.unpackInto(lease.population, lease.tick()));
      return null;
    }
  }
}

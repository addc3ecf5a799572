package dev.orrery.samples.server;

import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.LongField;
import dev.orrery.Model;
import dev.orrery.Outcome;
import dev.orrery.ValueField;
import dev.orrery.World;
import java.util.Optional;

/**
 * Blocks that run a console line from inside a tick, again and again, and keep its last outcome.
 */
final class CommandBlocks {
  static final ValueField<String> LINE = Field.ofValue("line", String.class, "");
  static final LongField PERIOD = Field.ofLong("period");
  static final ValueField<String> OUTPUT = Field.ofValue("output", String.class, "not run yet");
  static final Kind BLOCK = Kind.of("command block", Players.NAME, LINE, PERIOD, OUTPUT);

  private record Pulse() {}

  private CommandBlocks() {}

  static void addTo(Model.Builder model) {
    model
        .kinds(BLOCK)
        .onEntityTimer(Pulse.class, CommandBlocks::fire)
        .commands(BlockLine.class, PlaceBlock.class, BreakBlock.class);
  }

  private static void fire(Dimension dim, Entity block, Pulse pulse) {
    dim.submit(new BlockLine(block.id(), block.get(LINE)));
    block.setTimer(block.get(PERIOD), pulse);
  }

  static void keepOutcome(Dimension dim, BlockLine line, Outcome<String> outcome) {
    dim.find(line.block()).ifPresent(block -> show(dim, block, outcome));
  }

  /** A block that keeps failing in one way says so once. */
  private static void show(Dimension dim, Entity block, Outcome<String> outcome) {
    String output = ConsoleLine.describe(outcome);
    if (Rules.BLOCK_OUTPUT.get(dim)
        || (!outcome.succeeded() && !output.equals(block.get(OUTPUT)))) {
      dim.emit(new Notice("block " + block.get(Players.NAME) + ": " + output));
    }
    block.set(OUTPUT, output);
  }

  private static boolean remove(Dimension dim, String name) {
    Optional<Entity> found =
        dim.all(BLOCK).stream().filter(block -> block.get(Players.NAME).equals(name)).findFirst();
    found.ifPresent(Entity::remove);
    return found.isPresent();
  }

  /** It carries the block's id, so that the outcome finds its way back. */
  record BlockLine(EntityId block, String text) implements Command<String> {
    @Override
    public String run(World world) {
      return world.run(new ConsoleLine(text));
    }
  }

  /** Places a block, instead of any of that name in the dimension. */
  record PlaceBlock(String dimension, String name, long periodTicks, String line)
      implements Command.InDimension<EntityId> {
    @Override
    public EntityId runIn(Dimension dim) {
      remove(dim, name);
      Entity block = dim.spawn(BLOCK);
      block.set(Players.NAME, name);
      block.set(LINE, line);
      block.set(PERIOD, periodTicks);
      block.setTimer(periodTicks, new Pulse());
      return block.id();
    }
  }

  /** Answers whether there was such a block. */
  record BreakBlock(String dimension, String name) implements Command.InDimension<Boolean> {
    @Override
    public Boolean runIn(Dimension dim) {
      return remove(dim, name);
    }
  }
}

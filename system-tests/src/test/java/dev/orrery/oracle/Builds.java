package dev.orrery.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Box;
import dev.orrery.DimensionBuilder;
import dev.orrery.Field;
import dev.orrery.Layer;
import dev.orrery.Model;
import dev.orrery.SimulationException;
import dev.orrery.Storage;
import dev.orrery.persistence.Saves;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The builds that one seed deploys, one after another. */
final class Builds {
  private final Program program;
  private Consumer<DimensionBuilder> additions = type -> {};
  private int count;
  private Model current;

  Builds(Program program) {
    this.program = program;
    current = RealModel.of(program, additions);
  }

  Model current() {
    return current;
  }

  /** Goes on to a build that declares more, and has the same rules. */
  void addParts() {
    String name = "added" + ++count;
    Field field = Field.ofInt(name, count);
    Storage<Long> storage = Storage.of(name, Long.class);
    Layer layer = Layer.ofInts(name, Box.sized(8, 8));
    additions = additions.andThen(type -> type.variables(field).storages(storage).layers(layer));
    current = RealModel.of(program, additions);
  }

  /**
   * Holds a build whose ticks differ to its duty: it may redo a tick after the promised one, and no
   * other. Says whether it was refused.
   */
  boolean refusesOtherRules(Saves saves, long promisedTick) {
    List<Long> redone = new ArrayList<>();
    Model other =
        RealModel.of(
            program,
            additions.andThen(
                type ->
                    type.onTick(
                        dim -> {
                          redone.add(dim.tick());
                          dim.spawn(RealModel.kind(Species.MOTE));
                        })));
    try {
      saves.loadNewest(other);
    } catch (SimulationException refusal) {
      assertThat(refusal).hasMessageContainingAll("diverged", "orrery.save.accept-changes");
      return true;
    }
    assertThat(redone)
        .as("the ticks that were redone under other rules")
        .allMatch(tick -> tick > promisedTick);
    return false;
  }
}

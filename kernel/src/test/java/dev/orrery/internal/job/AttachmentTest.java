package dev.orrery.internal.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Commands;
import dev.orrery.Dimension;
import dev.orrery.FailurePolicy;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.LocalSimulation;
import dev.orrery.LocalWorld;
import dev.orrery.Model;
import dev.orrery.Outcome;
import dev.orrery.Residents;
import dev.orrery.internal.job.Extension.Attachment;
import dev.orrery.internal.job.WorldInternals.DimensionInternals;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** The live objects that another module hangs on a dimension. */
class AttachmentTest {
  private static final IntField WRITTEN = Field.ofInt("written");

  private final List<String> closed = new ArrayList<>();
  private final LocalSimulation world =
      LocalSimulation.start(
          Model.builder()
              .dimension(
                  "a",
                  d ->
                      d.variables(WRITTEN)
                          .onStart(this::buffer)
                          .onMessage(Hold.class, this::hold)
                          .onTick(
                              dim -> {
                                buffer(dim).held++;
                                if (dim.tick() == 2) {
                                  throw new IllegalStateException("broken");
                                }
                              }))
              .build(),
          1,
          FailurePolicy.QUARANTINE);

  private final class Buffer implements Attachment {
    final String owner;
    int held;

    Buffer(String owner) {
      this.owner = owner;
    }

    @Override
    public boolean isUnsettled() {
      return held > 0;
    }

    @Override
    public void settle(Dimension dimension) {
      dimension.variables().add(WRITTEN, held);
      boolean isTooMuch = held > 1_000_000;
      held = 0;
      if (isTooMuch) {
        throw new IllegalArgumentException("too much");
      }
    }

    @Override
    public void close() {
      closed.add(owner);
    }
  }

  private Buffer buffer(Dimension dim) {
    return ((DimensionInternals) dim).attachment(Buffer.class, "", () -> new Buffer(dim.name()));
  }

  record Hold(int amount, boolean fails) {}

  private void hold(Dimension dim, Hold hold) {
    buffer(dim).held += hold.amount();
    if (hold.fails()) {
      throw new IllegalStateException("undone");
    }
  }

  private int written() {
    return world.snapshot().dimension("a").variables().get(WRITTEN);
  }

  private void failAfter(Consumer<LocalWorld> work) {
    assertThatThrownBy(
            () ->
                world.executeLocal(
                    all -> {
                      work.accept(all);
                      throw new IllegalStateException("undone");
                    }))
        .hasMessage("undone");
  }

  @Test
  void settlesAfterEachTaskEvenOneThatFailed() {
    world.step(3);

    assertThat(written()).isEqualTo(2);
  }

  @Test
  void settlesInACommandUnderTheUndoLog() {
    world.executeLocal(all -> all.in("a", dim -> buffer(dim).held += 10));
    failAfter(all -> all.in("a", dim -> buffer(dim).held += 100));

    assertThat(written()).isEqualTo(10);
  }

  @Test
  void hostsMessageIsUndoneWithWhatItHeldBackAndNothingElse() {
    world.executeLocal(
        all -> {
          all.send("a", new Hold(10, false));
          return null;
        });
    world.send("a", new Hold(100, true));
    world.send("a", new Hold(1_000, false));
    world.send("a", new Hold(10_000, true));
    CompletableFuture<Outcome<Void>> unwritable = world.send("a", new Hold(2_000_000, false));

    world.step();

    assertThat(written()).isEqualTo(1_011);
    assertThat(unwritable.join().reason()).isEqualTo("too much");
  }

  @Test
  void closesOnceWithItsDimensionOrItsWorld() {
    failAfter(all -> all.addDimension("undone", "a"));
    world.execute(Commands.addDimension("removed", "a"));
    failAfter(all -> all.removeDimension("removed", Residents.none()));
    assertThat(closed).containsExactly("undone");

    world.execute(Commands.removeDimension("removed", Residents.none()));
    world.close();
    world.close();

    assertThat(closed).containsExactly("undone", "removed", "a");
  }
}

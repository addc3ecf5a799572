package dev.orrery.persistence;

import static dev.orrery.Upgrade.Part.CLASS;
import static dev.orrery.Upgrade.Part.COMPONENT;
import static dev.orrery.Upgrade.Part.DIMENSION;
import static dev.orrery.persistence.Stores.home;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Command;
import dev.orrery.Commands;
import dev.orrery.EntityId;
import dev.orrery.EntityTree;
import dev.orrery.Job;
import dev.orrery.JobContext;
import dev.orrery.Kind;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.Upgrade;
import dev.orrery.ValueList;
import dev.orrery.internal.codec.JournalCodec;
import dev.orrery.internal.codec.ValueEncoder;
import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.format.ByteSink;
import dev.orrery.internal.format.ByteSource;
import dev.orrery.internal.format.Struct;
import dev.orrery.internal.format.ValueReader;
import dev.orrery.internal.host.JournalEntry;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.scheduler.PendingJob.JobResult;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** What version 2 of a model reads in the entries that version 1 wrote. */
class UpgradedJournalTest {
  private static final Kind MINER = Kind.of("miner");

  record Rock(int weight) {}

  record Ore(int grams) {}

  record Dig() implements Job<Ore> {
    @Override
    public Ore run(JobContext context) {
      return new Ore(0);
    }
  }

  private static Model.Builder model() {
    return home(
        d -> d.onJob(Dig.class, (dim, dig, outcome) -> {}).onCreate(dim -> dim.spawn(MINER)),
        MINER);
  }

  private static JournalEntry read(JournalEntry written, Consumer<Upgrade> changes) {
    ByteSink bytes = new ByteSink();
    ValueEncoder.writerTo(bytes).write(written);
    Struct plain = (Struct) new ValueReader(ByteSource.of(bytes.toArray())).read();
    ModelDef model = (ModelDef) model().version(2, changes).build();
    return new JournalCodec(model, 1).entry(plain);
  }

  private static JournalEntry ran(Command<?> command) {
    return new JournalEntry.Ran(command, null);
  }

  private static JournalEntry ended(String job, Record answer) {
    return new JournalEntry.JobsEnded(
        ValueList.of(new JobResult(1, job, OutcomeValue.done(answer))));
  }

  @Test
  void resultOfAJobFollowsRenamesAndGoesWithItsJob() {
    JournalEntry written = ended("Quarry", new Rock(3));
    Consumer<Upgrade> renames =
        u ->
            u.rename(CLASS, "Quarry", "Dig")
                .rename(CLASS, "Rock", "Ore")
                .rename(COMPONENT, "Rock.weight", "grams");

    assertThat(read(written, renames)).isEqualTo(ended("Dig", new Ore(3)));
    assertThat(read(written, u -> u.drop(CLASS, "Quarry")))
        .isEqualTo(new JournalEntry.JobsEnded(ValueList.of()));
    assertThatThrownBy(() -> read(written, u -> {})).hasMessageContaining("\"Quarry\"");
  }

  @Test
  void commandFollowsARenamedDimension() {
    JournalEntry written = ran(Commands.endQuarantine("cave"));

    assertThat(read(written, u -> u.rename(DIMENSION, "cave", "home")))
        .isEqualTo(ran(Commands.endQuarantine("home")));
  }

  @Test
  void treeThatNoMigrationCanReachIsRefusedByName() {
    try (LocalSimulation old = LocalSimulation.start(model().build())) {
      EntityTree tree = old.execute(Commands.takeOut(new EntityId(1)));
      JournalEntry written = ran(Commands.putBack(tree, "home"));

      assertThat(read(written, u -> {})).isEqualTo(written);
      assertThatThrownBy(() -> read(written, u -> u.migrateTrees((entity, fields, world) -> {})))
          .hasMessageContainingAll("the tree of miner 0:1", "earlier version");
    }
  }
}

package dev.orrery.internal.state;

import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.entity.EntityHash;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.IdCounters;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.job.JobTable;
import dev.orrery.internal.page.CopyMode;
import dev.orrery.internal.page.PagedTable;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The parts that refer to each other, by ids and links. */
sealed interface CorePart extends StatePart {
  /** A death changes what the references in all of them mean, so one digest covers them all. */
  @Override
  default LongSupplier checksum(ChecksumContext context) {
    return () -> 0;
  }

  record Counters(IdCounters counts) implements CorePart {
    static final String NAME = "spawned";

    @Override
    public String name() {
      return NAME;
    }

    @Override
    public Counters share(CopyMode mode) {
      return new Counters(new IdCounters(counts.entities, counts.timers));
    }

    @Override
    public void track(UndoLog undo) {
      undo.save(
          () -> {
            long entities = counts.entities;
            long timers = counts.timers;
            return () -> {
              counts.entities = entities;
              counts.timers = timers;
            };
          });
    }

    @Override
    public void addTo(Hasher hasher) {
      hasher.add(counts.entities).add(counts.timers);
    }

    @Override
    public void writeTo(StateWriter out) {
      out.value(NAME, counts.entities);
      out.value("timersSet", counts.timers);
    }

    @Override
    public Counters readFrom(StateReader in) {
      return new Counters(new IdCounters(in.number(NAME), in.number("timersSet")));
    }
  }

  /** One row. */
  final class Variables implements CorePart {
    static final String NAME = "variables";

    final EntityTable row;

    /** What its references are to. The contents that take the part set it. */
    @Nullable Population population;

    Variables(EntityTable row) {
      this.row = row;
    }

    @Override
    public String name() {
      return NAME;
    }

    @Override
    public Variables share(CopyMode mode) {
      return over(row.rows.share(mode));
    }

    Variables over(PagedTable rows) {
      return new Variables(new EntityTable(row.number, row.kind, rows));
    }

    @Override
    public void track(UndoLog undo) {
      row.rows.track(undo);
    }

    @Override
    public void addTo(Hasher hasher) {
      new EntityHash(Objects.requireNonNull(population), hasher).addTable(row);
    }

    @Override
    public List<PagedTable> pagedTables() {
      return List.of(row.rows);
    }

    @Override
    public void writeTo(StateWriter out) {
      out.variables(NAME, row);
    }

    @Override
    public Variables readFrom(StateReader in) {
      return over(in.variables(NAME, row.kind));
    }
  }

  /** The entities, with their riders, timers and intents. */
  record Entities(Population population) implements CorePart {
    static final String NAME = "population";

    @Override
    public String name() {
      return NAME;
    }

    @Override
    public Entities share(CopyMode mode) {
      return new Entities(mode == CopyMode.FREEZE ? population.freeze() : population.thaw());
    }

    @Override
    public void track(UndoLog undo) {
      population.track(undo);
    }

    @Override
    public void addTo(Hasher hasher) {
      new EntityHash(population, hasher).addPopulation();
    }

    @Override
    public List<PagedTable> pagedTables() {
      return population.pagedTables();
    }

    @Override
    public void writeTo(StateWriter out) {
      out.population(NAME, population);
    }

    @Override
    public Entities readFrom(StateReader in) {
      return new Entities(in.population(NAME));
    }
  }

  /** Whoever starts or cancels a job logs how to undo that, since a worker may have it too. */
  record Jobs(JobTable table) implements CorePart {
    static final String NAME = "jobs";

    @Override
    public String name() {
      return NAME;
    }

    @Override
    public Jobs share(CopyMode mode) {
      return new Jobs(table.share(mode));
    }

    @Override
    public void addTo(Hasher hasher) {
      table.addTo(hasher);
    }

    @Override
    public List<PagedTable> pagedTables() {
      return List.of(table.rows);
    }

    @Override
    public void writeTo(StateWriter out) {
      out.value("jobsStarted", table.started);
      out.value("jobsLeftOut", out.isForNode() ? table.lost : table.leftOut());
      out.table(NAME, table.rows);
      if (out.isForNode()) {
        out.value("anonymousJobs", table.anonymous);
      }
    }

    @Override
    public Jobs readFrom(StateReader in) {
      JobTable read =
          new JobTable(
              in.table(NAME, JobTable.SCHEMA, JobTable.NamedJob.class),
              in.number("jobsStarted"),
              in.count("jobsLeftOut"));
      read.anonymous = in.has("anonymousJobs") ? in.count("anonymousJobs") : 0;
      return new Jobs(read);
    }
  }
}

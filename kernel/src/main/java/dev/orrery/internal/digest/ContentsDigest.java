package dev.orrery.internal.digest;

import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Links;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.StoredCollection.ElementHash;
import dev.orrery.internal.job.JobTable.NamedJob;
import dev.orrery.internal.page.RowSum;
import dev.orrery.internal.state.ChecksumContext;
import dev.orrery.internal.state.Contents;
import dev.orrery.internal.timer.Timer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The hash of the live contents of a dimension, or of the world's own.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>It is asked only at a boundary, when no change waits to be undone.
 *   <li>Only the newest digest of some contents is kept up to date.
 *   <li>Kinds, fields and the parts of the state are terms of a sum, each seeded by its name, so
 *       the order of declarations does not count. A kind or a storage that is empty adds nothing.
 * </ul>
 */
public final class ContentsDigest {
  private final Contents contents;
  private final Population population;
  private final ValueDigest values;
  private final ElementHash elements;
  private final ReferenceSum references;
  private final IntentDigest intents;
  private final RowSum riders;
  private final RowSum timers;
  private final RowSum jobs;
  private final TableDigest variables;
  private final @Nullable TableDigest[] kinds;
  private final LongSupplier parts;

  /** Reads all that is covered, under the owner that {@link DeclaredNames} has for the contents. */
  public ContentsDigest(Contents contents, String owner, ValueDigest values) {
    this.contents = contents;
    this.values = values;
    population = contents.population;
    elements = new ElementHash(values.scope.id, values::of);
    references = new ReferenceSum(population);
    intents = new IntentDigest(population);
    riders = new RowSum(population.links.rows(), this::linkChanged, population.changes::raise);
    timers = new RowSum(population.timers.rows(), this::ofTimer, population.changes::raise);
    jobs = new RowSum(contents.jobs.rows, this::ofJob, population.changes::raise);
    variables = digestOf(owner, contents.variables);
    kinds = new TableDigest[population.model.kindCount()];
    parts = contents.parts.checksum(contextFor(owner, values, population.changes::raise));
  }

  /** What the parts of a type of dimension, or of the world, need for their checksums. */
  public static ChecksumContext contextFor(String owner, ValueDigest values, Runnable onChange) {
    return new ChecksumContext(
        (sort, name) -> values.scope.covers(DeclaredNames.declaration(sort, owner, name)),
        values::of,
        onChange);
  }

  /** The hash as the contents are now. */
  public long value() {
    // The links come first, since the references and the intents must know who has died.
    Hasher hasher = new Hasher().add(riders.value());
    hasher.add(contents.counters.entities).add(contents.counters.timers).add(contents.jobs.started);
    hasher.add(variables.value()).add(ofEntities()).add(references.value());
    hasher.add(timers.value()).add(intents.value()).add(jobs.value());
    return hasher.add(parts.getAsLong()).value();
  }

  private long ofEntities() {
    long sum = 0;
    for (int kind = 0; kind < kinds.length; kind++) {
      EntityTable table = population.existingTable(kind);
      if (table != null) {
        TableDigest digest = kinds[kind];
        if (digest == null) {
          digest = digestOf(DeclaredNames.kind(table.kind), table);
          kinds[kind] = digest;
        }
        sum += digest.value();
      }
    }
    return sum;
  }

  private TableDigest digestOf(String owner, EntityTable table) {
    return new TableDigest(owner, table, values.scope, population, elements, references);
  }

  /** Passes on that a link has changed, and gives its term: a rider's mount and the next rider. */
  private long linkChanged(int row) {
    Links links = population.links;
    int link = row + 1;
    references.linkChanged(link);
    intents.linkChanged(link);
    int mount = links.mountOf(link);
    return mount == 0
        ? 0
        : new Hasher()
            .add(population.idOfLink(link))
            .add(population.idOfLink(mount))
            .add(population.idOfLink(links.nextRider(link)))
            .value();
  }

  /** The timer before it stands for its order, whose number a failed command can change. */
  private long ofTimer(int row) {
    Timer timer = population.timers.at(row);
    Timer before = population.timers.predecessorOf(timer);
    return new Hasher()
        .add(timer.id())
        .add(timer.dueTick())
        .add(before == null ? 0 : before.id())
        .add(population.idOfLink(timer.owner()))
        .add(values.of(timer.value()))
        .value();
  }

  private long ofJob(int row) {
    NamedJob job = contents.jobs.at(row);
    return new Hasher().add(job.id()).add(job.dueTick()).add(values.of(job.value())).value();
  }
}

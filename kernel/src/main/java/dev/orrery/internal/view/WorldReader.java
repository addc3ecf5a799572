package dev.orrery.internal.view;

import dev.orrery.DimensionView;
import dev.orrery.Query;
import dev.orrery.WorldView;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.dimension.DimensionImage;
import dev.orrery.internal.dimension.DimensionReader;
import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.dimension.Post;
import dev.orrery.internal.entity.ContentHash;
import dev.orrery.internal.job.JobBook;
import dev.orrery.internal.model.Figure;
import dev.orrery.internal.shared.Shared;
import dev.orrery.internal.shared.SharedReader;
import dev.orrery.internal.value.ValueHash;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads a world at a boundary: what a snapshot and a borrowed view have in common. */
abstract class WorldReader extends SharedReader implements WorldView {
  private static final String WHAT = "a view of the world";

  private final long seed;
  final Directory directory;

  WorldReader(Lease lease, long seed, Directory directory, Shared shared) {
    super(lease, shared, null);
    this.seed = seed;
    this.directory = directory;
  }

  abstract DimensionImage image(int ordinal);

  abstract List<Record> inbox(int ordinal);

  abstract List<Post.Order> orders();

  @Override
  public final long seed() {
    return seed;
  }

  @Override
  public final List<DimensionView> dimensions() {
    lease.checkRead(WHAT);
    return directory.names().stream().map(this::dimension).toList();
  }

  @Override
  public final DimensionView dimension(String name) {
    DimensionImage image = image(name);
    return new DimensionReader(leaseOf(image), image, shared, null);
  }

  @Override
  public final long count(Query query) {
    return dimensions().stream().mapToLong(dimension -> dimension.count(query)).sum();
  }

  @Override
  public final Map<String, Double> figures() {
    lease.checkRead(WHAT);
    return Figure.all(shared.model().figures().ofWorld(), this);
  }

  @Override
  public final Map<String, Double> figures(String name) {
    DimensionView dimension = dimension(name);
    return Figure.all(shared.model().figures().ofType(dimension.type()), dimension);
  }

  @Override
  public final long pendingJobs() {
    return books().mapToLong(JobBook::pending).sum();
  }

  @Override
  public final boolean isExact() {
    return books().allMatch(book -> book.leftOut() == 0);
  }

  @Override
  public final String stateHash() {
    Hasher hasher = new Hasher().add(tick()).add(seed).add(directory.names().size());
    directory.names().forEach(name -> hasher.add(hashOf(name)));
    shared.addTo(hasher);
    hasher.add(orders().size());
    orders().forEach(new ValueHash(hasher)::add);
    return hex(hasher.value());
  }

  @Override
  public final String stateHash(String dimension) {
    return hex(hashOf(dimension));
  }

  final DimensionImage image(String name) {
    lease.checkRead(WHAT);
    return image(directory.get(name).ordinal());
  }

  final Lease leaseOf(DimensionImage image) {
    return lease.alsoToRead(image.contents().population, image.name());
  }

  private Stream<JobBook> books() {
    lease.checkRead(WHAT);
    return directory.names().stream().map(name -> image(name).contents().jobs);
  }

  private long hashOf(String dimension) {
    DimensionImage image = image(dimension);
    int ordinal = image.contents().ordinal;
    // The words of a failure are left out: they may hold an address or a thread's name.
    Hasher hasher =
        new Hasher()
            .add(ordinal)
            .add(image.name())
            .add(image.type().name())
            .add(image.quarantine() != null);
    ContentHash.add(image.contents(), hasher);
    hasher.add(inbox(ordinal).size());
    inbox(ordinal).forEach(new ValueHash(hasher)::add);
    return hasher.value();
  }

  private static String hex(long hash) {
    return java.util.HexFormat.of().toHexDigits(hash);
  }
}

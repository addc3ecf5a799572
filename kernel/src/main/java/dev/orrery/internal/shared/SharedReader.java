package dev.orrery.internal.shared;

import dev.orrery.Fields;
import dev.orrery.Parameter;
import dev.orrery.Scores;
import dev.orrery.SharedState;
import dev.orrery.Storage;
import dev.orrery.Teams;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.field.StorageDef;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.score.Scoreboard;
import dev.orrery.internal.state.Storages;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Shared state under a lease. A hook writes to its write buffer, a command's world writes straight
 * to the state, and a view's lease lets it write nothing.
 */
public abstract class SharedReader implements SharedState {
  private static final String WHAT = "shared state";

  protected final Lease lease;
  protected final SharedStore shared;
  private final @Nullable WriteBuffer buffer;

  protected SharedReader(Lease lease, SharedStore shared, @Nullable WriteBuffer buffer) {
    this.lease = lease;
    this.shared = shared;
    this.buffer = buffer;
  }

  @Override
  public final long tick() {
    lease.checkRead(WHAT);
    return lease.tick();
  }

  @Override
  public final Fields shared() {
    lease.checkRead(WHAT);
    return lease
        .alsoToRead(shared.contents.population, lease.dimension())
        .variables(shared.contents.variables);
  }

  @Override
  public final <T> T parameter(Parameter<T> parameter) {
    lease.checkRead(WHAT);
    return shared.get(parameter);
  }

  @Override
  public final List<String> objectives() {
    lease.checkRead(WHAT);
    return shared.scoreboard.objectives();
  }

  @Override
  public final Scores scores(String objective) {
    lease.checkRead(WHAT);
    shared.scoreboard.scores(objective);
    return new ScoresView(lease, shared.scoreboard, objective, buffer);
  }

  @Override
  public final Teams teams() {
    lease.checkRead(WHAT);
    return new TeamsView(lease, shared.scoreboard);
  }

  @Override
  public <V> Map<String, V> storage(Storage<V> storage) {
    lease.checkRead(WHAT);
    StorageDef<V> def = (StorageDef<V>) storage;
    KeyedRows own = ownStorages().get(def);
    if (own != null) {
      return new StorageView<>(lease, def, own, null, true);
    }
    KeyedRows rows = shared.storage(def);
    boolean isHome = lease.dimension().equals(shared.model().shared().homes().get(def));
    return new StorageView<>(lease, def, rows, isHome ? buffer : null, isHome || buffer == null);
  }

  /** The storages of the dimension that this reads, if it reads one. */
  protected Storages ownStorages() {
    return Storages.NONE;
  }

  /** The teams, under a lease. */
  private record TeamsView(Lease lease, Scoreboard scoreboard) implements Teams {
    private static final String WHAT = "a view of the teams";

    @Override
    public List<String> names() {
      lease.checkRead(WHAT);
      return scoreboard.teams();
    }

    @Override
    public Optional<String> teamOf(String holder) {
      lease.checkRead(WHAT);
      return Optional.ofNullable(scoreboard.teamOf(holder));
    }

    @Override
    public List<String> members(String team) {
      lease.checkRead(WHAT);
      return scoreboard.members(team);
    }
  }
}

package dev.orrery.samples.bench.peers;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.Aspect;
import com.artemis.BaseEntitySystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.utils.IntBag;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** Position += velocity on artemis-odb, in the inlined loop that its optimiser would write. */
public final class ArtemisMovers {
  private final World world;

  /** A component. */
  public static final class Position extends Component {
    double x;
    double y;
  }

  /** A component. */
  public static final class Velocity extends Component {
    double x;
    double y;
  }

  @SuppressWarnings("NullAway.Init") // Artemis fills in the mappers.
  private static final class Movement extends BaseEntitySystem {
    private ComponentMapper<Position> positions;
    private ComponentMapper<Velocity> velocities;

    Movement() {
      super(Aspect.all(List.of(Position.class, Velocity.class)));
    }

    @Override
    protected void processSystem() {
      IntBag entities = subscription.getEntities();
      int[] ids = entities.getData();
      for (int i = 0, count = entities.size(); i < count; i++) {
        Position position = positions.get(ids[i]);
        Velocity velocity = velocities.get(ids[i]);
        position.x += velocity.x;
        position.y += velocity.y;
      }
    }
  }

  /** Makes that many entities, each with a speed along x and its opposite along y. */
  public ArtemisMovers(int count, IntToDoubleFunction speedOf) {
    world =
        new World(new WorldConfiguration().expectedEntityCount(count).setSystem(new Movement()));
    Archetype mover = new ArchetypeBuilder().add(Position.class).add(Velocity.class).build(world);
    for (int i = 0; i < count; i++) {
      Velocity velocity = world.getMapper(Velocity.class).get(world.create(mover));
      velocity.x = speedOf.applyAsDouble(i);
      velocity.y = -velocity.x;
    }
  }

  /** Moves each once. */
  public void tick() {
    world.process();
  }

  /** The sum of x - y over all. */
  public double distance() {
    Movement movement = world.getSystem(Movement.class);
    IntBag ids = movement.getEntityIds();
    double sum = 0;
    for (int i = 0; i < ids.size(); i++) {
      Position position = movement.positions.get(ids.get(i));
      sum += position.x - position.y;
    }
    return sum;
  }
}

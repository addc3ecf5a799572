package dev.orrery.samples.server;

import dev.orrery.Dimension;
import dev.orrery.EndCause;
import dev.orrery.Entity;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.space.Neighbourhood;
import dev.orrery.space.Occupants;

/** A mob leaves a bone however it dies. A player who comes by picks it up, or else it rots. */
final class Bones {
  private static final int LIFE_TICKS = 600;
  private static final Neighbourhood AT_HAND = Neighbourhood.moore(2);

  static final Kind BONE = Kind.of("bone", Point.X, Point.Z, Point.CELL);

  private record Rot() {}

  private Bones() {}

  static void addTo(Model.Builder model) {
    model
        .kinds(BONE)
        .onEntityEnd(Mobs.MOB, Bones::drop)
        .onEntityTimer(Rot.class, (dim, bone, rot) -> bone.remove());
  }

  static void gather(Dimension dim) {
    Occupants players = Point.CELL.search(dim, Players.PLAYER);
    for (Entity bone : dim.all(BONE)) {
      if (!players.around(bone, AT_HAND).isEmpty()) {
        Items.give(players.get(0), new Items.Stack(Items.BONE, 1));
        bone.remove();
      }
    }
  }

  private static void drop(Dimension dim, Entity mob, EndCause cause) {
    if (cause == EndCause.REMOVED) {
      Entity bone = dim.spawn(BONE);
      Point.of(mob).place(bone);
      bone.setTimer(LIFE_TICKS, new Rot());
    }
  }
}

package dev.orrery.internal.view;

import dev.orrery.Box;
import dev.orrery.EntityId;
import dev.orrery.Region;
import dev.orrery.internal.entity.EntityTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the views of one host show at a boundary. It and its request are values, to travel. */
@SuppressWarnings("ArrayRecordComponent") // None is ever compared.
public record Capture(long tick, List<Scene> scenes) {
  /** What has been pushed out of memory again this often is read at the boundary. */
  static final int MAX_TRIES = 100;

  /**
   * Asks for a capture.
   *
   * @param host tells one host's views from those of another
   * @param number that of this request among the host's
   * @param base that of the last request whose capture the host has
   */
  public record Request(long host, long number, long base, List<Group> groups) {}

  /** Views that show the same. */
  public record Group(Selection selection, List<Target> targets) {}

  /** Where a view is: around an entity and within a box, or else on a dimension's box. */
  public record Target(@Nullable EntityId entity, double radius, String dimension, Box box) {}

  /**
   * What one group sees of one dimension.
   *
   * @param targets for each area, its target's position in the group. One target's are together.
   * @param areas the bits of each {@link Area}
   * @param squares as {@link Squares#byArea}
   * @param entities for each kind of the selection
   * @param isIndexed false if it lacks its entities, since their index needs more boundaries
   */
  public record Scene(
      int group,
      String dimension,
      int ordinal,
      int[] targets,
      long[] areas,
      int[] squares,
      List<Rows> entities,
      List<Pages> layers,
      boolean isIndexed) {}

  /**
   * The entities of one kind that are in the areas, and some that are only near.
   *
   * @param starts where those of each square start, and then where the last end
   * @param numbers for each in turn, its id and the bits of its {@link Layout#numbers}
   * @param values a row for each, if any of the fields holds objects
   * @param squaresOnDisk those that lack entities which are being read back, in ascending order
   */
  public record Rows(
      int[] starts, long[] numbers, @Nullable EntityTable values, int[] squaresOnDisk) {}

  /**
   * The pages of one layer that the areas touch.
   *
   * @param isWhole false if it has only what differs from the capture of the request's base
   * @param gone pages that are blank now, or out of view
   * @param onDisk pages that are being read back, and are not up to date
   */
  public record Pages(
      String layer, boolean isWhole, List<Region> changed, List<Box> gone, List<Box> onDisk) {}
}

package dev.orrery.inspector.internal.api;

import dev.orrery.Kind;
import dev.orrery.inspector.internal.http.Rejection;
import dev.orrery.inspector.internal.http.Reply;
import dev.orrery.inspector.internal.http.Request;
import dev.orrery.inspector.internal.sample.Picture;
import dev.orrery.inspector.internal.sample.Pictures;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.field.KindDef;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Entities and their fields, from a snapshot. */
final class EntityRoutes {
  private static final int MAX_PAGE = 1_000;
  private static final Pattern ID = Pattern.compile("([0-9]{1,8}):([0-9]{1,13})");

  private final Pictures pictures;

  private record Shown(String id, String kind, Map<String, @Nullable Object> fields) {}

  /** {@code next} is the offset of the next page, if there is one. */
  private record Page(
      long tick, String dimension, int total, List<Shown> entities, @Nullable Integer next) {}

  private record Found(
      long tick,
      String dimension,
      String id,
      String kind,
      @Nullable String mount,
      Map<String, @Nullable Object> fields) {}

  EntityRoutes(Pictures pictures) {
    this.pictures = pictures;
  }

  Reply page(Request request) {
    String name = request.required("dimension");
    int offset = request.whole("offset", 0, Integer.MAX_VALUE, 0);
    int limit = request.whole("limit", 1, MAX_PAGE, 100);
    Picture picture = pictures.world();
    DimensionState dimension = picture.dimension(name);
    Population population = dimension.contents().population;
    Values values = new Values();
    List<Shown> entities = new ArrayList<>();
    int total = 0;
    for (EntityTable table : tables(dimension, request.optional("kind"))) {
      for (int row = Math.max(0, offset - total);
          row < table.rows.size() && entities.size() < limit && !values.isFull();
          row++) {
        String id = Ids.format(table.rows.getLong(KindDef.ID, row));
        entities.add(new Shown(id, table.kind.name(), values.fields(population, table, row)));
      }
      total += table.rows.size();
    }
    Integer next = entities.size() < total - offset ? offset + entities.size() : null;
    return Reply.json(new Page(picture.world().tick(), name, total, entities, next));
  }

  private static List<EntityTable> tables(DimensionState dimension, Optional<String> kind) {
    List<String> kinds =
        dimension.contents().population.model.kinds().stream().map(Kind::name).toList();
    if (kind.isPresent() && !kinds.contains(kind.get())) {
      throw Rejection.unknown("kind", kind.get(), kinds);
    }
    return Picture.tablesOf(dimension).stream()
        .filter(table -> kind.isEmpty() || kind.get().equals(table.kind.name()))
        .toList();
  }

  /** It goes through the ids, since an index for each snapshot would cost far more. */
  Reply one(Request request) {
    String id = request.required("id");
    long wanted = parse(id);
    Picture picture = pictures.world();
    for (DimensionState dimension : picture.dimensions().toList()) {
      for (EntityTable table : Picture.tablesOf(dimension)) {
        for (int row = 0; row < table.rows.size(); row++) {
          if (table.rows.getLong(KindDef.ID, row) == wanted) {
            return Reply.json(found(picture, dimension, table, row));
          }
        }
      }
    }
    throw new Rejection(404, "there is no entity " + id + " at tick " + picture.world().tick());
  }

  private static Found found(
      Picture picture, DimensionState dimension, EntityTable table, int row) {
    Population population = dimension.contents().population;
    int mount = population.links.mountOf(table.rows.getInt(KindDef.LINK, row));
    return new Found(
        picture.world().tick(),
        dimension.name(),
        Ids.format(table.rows.getLong(KindDef.ID, row)),
        table.kind.name(),
        mount == 0 ? null : Ids.format(population.idAt(population.links.placeOf(mount))),
        new Values().fields(population, table, row));
  }

  private static long parse(String id) {
    Matcher parts = ID.matcher(id);
    if (parts.matches()
        && Integer.parseInt(parts.group(1)) <= Ids.ORDINALS
        && Long.parseLong(parts.group(2)) <= Ids.MAX_NUMBER) {
      return Ids.of(Integer.parseInt(parts.group(1)), Long.parseLong(parts.group(2)));
    }
    throw new Rejection(
        400, "parameter id must be an entity's id, such as 0:17, not " + Names.quote(id));
  }
}

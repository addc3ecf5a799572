package dev.orrery.inspector.internal.api;

import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Kind;
import dev.orrery.inspector.internal.http.HttpReply;
import dev.orrery.inspector.internal.http.Rejection;
import dev.orrery.inspector.internal.http.Request;
import dev.orrery.inspector.internal.sample.Pictures;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.inspect.Inspection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Entities and their fields, from a snapshot. */
record EntityRoutes(Pictures pictures) {
  private static final int MAX_PAGE = 1_000;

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

  HttpReply page(Request request) {
    String name = request.required("dimension");
    int offset = request.whole("offset", 0, Integer.MAX_VALUE, 0);
    int limit = request.whole("limit", 1, MAX_PAGE, 100);
    Pictures.Picture picture = pictures.world();
    DimensionView dimension = picture.dimension(name);
    ValuePreview values = new ValuePreview();
    List<Shown> entities = new ArrayList<>();
    int total = 0;
    for (Kind kind : kinds(picture, request.optional("kind"))) {
      int count = dimension.count(kind);
      for (int index = Math.max(0, offset - total);
          index < count && entities.size() < limit && !values.isFull();
          index++) {
        Inspection.StoredEntity stored = picture.inspection().entityAt(name, kind, index);
        entities.add(
            new Shown(
                stored.entity().id().toString(), kind.name(), values.fields(stored.fields())));
      }
      total += count;
    }
    Integer next = entities.size() < total - offset ? offset + entities.size() : null;
    return HttpReply.json(new Page(picture.world().tick(), name, total, entities, next));
  }

  /** The kind of that name, or with none all kinds. */
  private static List<Kind> kinds(Pictures.Picture picture, Optional<String> name) {
    List<Kind> all = picture.inspection().kinds();
    List<Kind> kinds =
        all.stream().filter(kind -> name.isEmpty() || name.get().equals(kind.name())).toList();
    if (name.isPresent() && kinds.isEmpty()) {
      throw Rejection.unknown("kind", name.get(), all.stream().map(Kind::name).toList());
    }
    return kinds;
  }

  /** It goes through the ids, since an index for each snapshot would cost far more. */
  HttpReply one(Request request) {
    String id = request.required("id");
    EntityId wanted = parse(id);
    Pictures.Picture picture = pictures.world();
    for (DimensionView dimension : picture.world().dimensions()) {
      for (Kind kind : picture.kindsIn(dimension)) {
        int index = 0;
        for (Entity entity : dimension.all(kind)) {
          if (entity.id().equals(wanted)) {
            return HttpReply.json(found(picture, dimension.name(), kind, index));
          }
          index++;
        }
      }
    }
    throw new Rejection(404, "there is no entity " + id + " at tick " + picture.world().tick());
  }

  private static Found found(Pictures.Picture picture, String dimension, Kind kind, int index) {
    Inspection.StoredEntity stored = picture.inspection().entityAt(dimension, kind, index);
    Entity mount = stored.entity().mount();
    return new Found(
        picture.world().tick(),
        dimension,
        stored.entity().id().toString(),
        kind.name(),
        mount == null ? null : mount.id().toString(),
        new ValuePreview().fields(stored.fields()));
  }

  private static EntityId parse(String id) {
    try {
      return EntityId.parse(id);
    } catch (IllegalArgumentException e) {
      throw new Rejection(
          400, "parameter id must be an entity's id, such as 0:17, not " + Names.quote(id));
    }
  }
}

package dev.orrery.internal.view;

import dev.orrery.Box;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.Layer;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.field.SpaceDef;
import dev.orrery.internal.layer.LayerDef;
import dev.orrery.internal.model.ModelDef;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a view shows, by name.
 *
 * @param space empty for no entities
 * @param kinds their numbers
 */
public record Selection(
    String space, List<Integer> kinds, List<String> fields, List<String> layers) {
  /** The most cells that a view shows of one layer. Its first update copies them all. */
  private static final int MAX_CELLS = 1 << 24;

  /** Throws unless the model has all that a view asks for. */
  static Selection of(ViewDef view, ModelDef model) {
    List<KindDef> kinds = kindsOf(view, model);
    for (Field field : view.fields()) {
      if (field instanceof SpaceDef) {
        throw new IllegalArgumentException(
            Names.quote(field.name()) + " is a space; list its own fields, such as x()");
      } else if (kinds.stream().noneMatch(kind -> kind.has(field))) {
        throw new IllegalArgumentException(
            "none of the view's kinds has the field " + Names.quote(field.name()));
      }
    }
    view.layers().forEach(layer -> check(layer, view, model));
    return new Selection(
        view.space() == null ? "" : view.space().name(),
        kinds.stream().map(model::numberOf).distinct().sorted().toList(),
        view.fields().stream().map(Field::name).distinct().toList(),
        view.layers().stream().map(Layer::name).distinct().toList());
  }

  private static List<KindDef> kindsOf(ViewDef view, ModelDef model) {
    SpaceDef space = view.space();
    List<KindDef> inSpace =
        model.kinds().stream()
            .map(KindDef.class::cast)
            .filter(kind -> space != null && kind.has(space))
            .toList();
    if (space != null && inSpace.isEmpty()) {
      throw new IllegalArgumentException(
          "no kind of the model is in the space " + Names.quote(space.name()));
    }
    if (view.target().entity() != null
        && inSpace.stream().noneMatch(kind -> model.isAddressable(model.numberOf(kind)))) {
      throw new IllegalArgumentException(
          "a view can follow only an entity of an addressable kind, and its space has none; see"
              + " addressable in Model.Builder");
    }
    for (Kind kind : Objects.requireNonNullElse(view.kinds(), List.<Kind>of())) {
      if (!inSpace.contains(kind)) {
        throw new IllegalArgumentException(
            "the model has no kind %s in the view's space".formatted(Names.quote(kind.name())));
      }
    }
    return view.kinds() == null ? inSpace : view.kinds().stream().map(KindDef.class::cast).toList();
  }

  private static void check(Layer layer, ViewDef view, ModelDef model) {
    if (model.types().stream().noneMatch(t -> t.layers().contains(((LayerDef) layer).spec()))) {
      throw new IllegalArgumentException(
          "no dimension has the layer %s, or it is declared differently"
              .formatted(Names.quote(layer.name())));
    }
    Capture.Target target = view.target();
    double side = target.entity() == null ? Double.MAX_VALUE : 2 * target.radius() + 2;
    boolean isCube = view.space() != null && view.space().parts().size() > 2;
    Box box = target.box().overlap(layer.bounds()).orElse(Box.sized(1, 1));
    double cells =
        Math.min(side, (double) box.width())
            * Math.min(side, (double) box.height())
            * Math.min(isCube ? side : Double.MAX_VALUE, (double) box.depth());
    if (cells > MAX_CELLS) {
      throw new IllegalArgumentException(
          "a view shows at most %s cells of a layer, and would have %.0f of %s; make it smaller, or give its heights"
              .formatted(MAX_CELLS, cells, Names.quote(layer.name())));
    }
  }

  @Nullable SpaceDef spaceIn(ModelDef model) {
    return model.spaces().stream().filter(own -> own.name().equals(space)).findFirst().orElse(null);
  }
}

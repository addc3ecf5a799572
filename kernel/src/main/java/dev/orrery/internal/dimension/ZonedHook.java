package dev.orrery.internal.dimension;

import dev.orrery.Dimension;
import dev.orrery.internal.model.TypeDef.Hook;
import dev.orrery.internal.model.ZoneSpec;
import dev.orrery.internal.zone.Stage;
import dev.orrery.internal.zone.ZoneRun;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** A tick hook of one dimension that runs once for each of its zones. */
final class ZonedHook implements Consumer<Dimension> {
  private final Consumer<Dimension> code;
  private final Stage stage;

  private ZonedHook(Consumer<Dimension> code, Stage stage) {
    this.code = code;
    this.stage = stage;
  }

  /** The tick hooks of a dimension, as they are to be run for the whole of it. */
  static List<Hook<Consumer<Dimension>>> tickHooksOf(DimensionState state) {
    ZoneSpec zones = state.type().zones();
    if (zones == null) {
      return state.type().onTick();
    }
    int kinds = state.contents().population.model.kindCount();
    return state.type().onTick().stream()
        .map(
            hook ->
                zones.wholeHooks().contains(hook.name())
                    ? hook
                    : new Hook<Consumer<Dimension>>(
                        hook.name(), new ZonedHook(hook.code(), new Stage(zones, kinds))))
        .toList();
  }

  @Override
  public void accept(Dimension dimension) {
    HookContext hook = (HookContext) dimension;
    Set<String> streamNames = new HashSet<>();
    stage.run(
        hook.state.contents(),
        hook.lease(),
        hook.tools.world().parallelFor(),
        new Stage.Work<ZoneContext>() {
          @Override
          public ZoneContext run(ZoneRun zone) {
            ZoneContext context = new ZoneContext(hook, zone);
            context.run(code);
            return context;
          }

          @Override
          public void accept(List<ZoneContext> zones) {
            hook.outputAll(zones.stream().flatMap(zone -> zone.outputs.stream()).toList());
            for (ZoneContext zone : zones) {
              hook.tools.outbox().draft.takeFrom(zone.scores);
              streamNames.addAll(zone.streamNames());
            }
          }
        });
    streamNames.forEach(hook.tools.random()::skipDraw);
  }
}

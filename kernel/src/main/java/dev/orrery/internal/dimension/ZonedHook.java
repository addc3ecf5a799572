package dev.orrery.internal.dimension;

import dev.orrery.Dimension;
import dev.orrery.DimensionBuilder;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.model.TypeDef.Hook;
import dev.orrery.internal.model.ZoneSpec;
import dev.orrery.internal.zone.AwakeZones;
import dev.orrery.internal.zone.Partition;
import dev.orrery.internal.zone.Stage;
import dev.orrery.internal.zone.ZoneGenerator;
import dev.orrery.internal.zone.ZoneRun;
import dev.orrery.space.GridSpace;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A tick hook of one dimension that runs once for each of its zones. */
final class ZonedHook implements Consumer<Dimension> {
  private final Consumer<Dimension> code;
  private final Stage stage;
  private final Supplier<@Nullable PeerExchange> peers;

  private ZonedHook(Consumer<Dimension> code, Stage stage, Supplier<@Nullable PeerExchange> peers) {
    this.peers = peers;
    this.code = code;
    this.stage = stage;
  }

  /** The tick hooks of a dimension, as they are to be run for the whole of it. */
  static List<Hook<Consumer<Dimension>>> tickHooksOf(
      DimensionState state, @Nullable AwakeZones awake, Supplier<@Nullable PeerExchange> peers) {
    ZoneSpec zones = state.type().zones();
    if (zones == null || awake == null) {
      return state.type().onTick();
    }
    int kinds = state.contents().population.model.kindCount();
    return state.type().onTick().stream()
        .map(
            hook ->
                zones.wholeHooks().contains(hook.name())
                    ? hook
                    : new Hook<Consumer<Dimension>>(
                        hook.name(), new ZonedHook(hook.code(), new Stage(awake, kinds), peers)))
        .toList();
  }

  @Override
  public void accept(Dimension dimension) {
    HookContext hook = (HookContext) dimension;
    PeerExchange exchange = peers.get();
    if (exchange != null && exchange.hasEnded()) {
      if (exchange.peers.rank() != Partition.HOME) {
        return;
      }
      exchange = null;
    }
    Work work = new Work(hook, zone -> new ZoneContext(hook, zone).run(code), new HashSet<>());
    stage.run(
        hook.state.contents(),
        hook.lease(),
        hook.tools.world().parallelFor(),
        work,
        hook.times != null,
        exchange);
    work.streamNames.forEach(hook.tools.random()::skipDraw);
  }

  /** How the zones are generated that a hook comes to. No draw of the hook's is shifted by that. */
  static ZoneGenerator.Hook generationFor(HookContext hook) {
    ZoneSpec zones = Objects.requireNonNull(hook.state.type().zones());
    DimensionBuilder.GenerateHook code = Objects.requireNonNull(zones.onGenerate());
    GridSpace grid = (GridSpace) zones.space();
    Function<ZoneRun, ZoneOutput> run =
        zone -> {
          long seed = new Hasher().add(hook.tools.world().seed()).add(hook.name()).value();
          ZoneContext context =
              new ZoneContext(hook, zone) {
                @Override
                long seedOf(String name) {
                  return Hasher.after(seed).add(Names.check("random stream", name)).value();
                }
              };
          return context.run(dimension -> code.generate(dimension, grid.zone(dimension), seed));
        };
    return new ZoneGenerator.Hook(
        hook.lease(), hook.tools.world().parallelFor(), new Work(hook, run, new HashSet<>()));
  }

  /** Runs zones, and hands what they put out to the hook. */
  private record Work(HookContext hook, Function<ZoneRun, ZoneOutput> code, Set<String> streamNames)
      implements Stage.Work<ZoneOutput> {
    @Override
    public ZoneOutput run(ZoneRun zone) {
      return code.apply(zone);
    }

    @Override
    public void accept(List<ZoneOutput> zones) {
      hook.outputAll(zones.stream().flatMap(zone -> zone.outputs().stream()).toList());
      for (ZoneOutput zone : zones) {
        hook.tools.outputs().draft.repeat(zone.scores());
        streamNames.addAll(zone.streams());
      }
    }
  }
}

package dev.orrery.samples.bench;

import com.typesafe.config.ConfigFactory;
import dev.orrery.Model;
import dev.orrery.runtime.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/**
 * A tick of 64 dimensions whose one hook does nothing, against a Pekko actor that broadcasts to 64
 * others and counts their acks. Both have a thread for each core, and the same throughput setting.
 */
@SuppressWarnings("NullAway.Init") // JMH calls open.
public class BarrierDuel extends Duel {
  private static final int DIMENSIONS = 64;
  static final int TICKS = 500;
  private static final int MAX_STALLS = 2;

  private Simulation simulation;
  private ActorSystem<ToClock> bare;
  private long ourTicks;
  private int stalls;

  private sealed interface ToClock {}

  private record Run(CompletableFuture<Integer> acks) implements ToClock {}

  private enum Ack implements ToClock {
    ACK
  }

  private static final class BareClock {
    private final List<ActorRef<ActorRef<ToClock>>> ackers = new ArrayList<>();
    private Run run;
    private int acks;

    static Behavior<ToClock> create(ActorContext<ToClock> context) {
      BareClock clock = new BareClock();
      Behavior<ActorRef<ToClock>> acker =
          Behaviors.receiveMessage(
              replyTo -> {
                replyTo.tell(Ack.ACK);
                return Behaviors.same();
              });
      for (int i = 0; i < DIMENSIONS; i++) {
        clock.ackers.add(context.spawnAnonymous(acker));
      }
      return Behaviors.receive(clock::receive);
    }

    Behavior<ToClock> receive(ActorContext<ToClock> context, ToClock message) {
      if (message instanceof Run started) {
        run = started;
        acks = 0;
      } else {
        acks++;
      }
      if (acks == DIMENSIONS * TICKS) {
        run.acks().complete(acks);
      } else if (acks % DIMENSIONS == 0) {
        ActorRef<ToClock> self = context.getSelf();
        for (ActorRef<ActorRef<ToClock>> acker : ackers) {
          acker.tell(self);
        }
      }
      return Behaviors.same();
    }
  }

  static Model emptyDimensions() {
    Model.Builder model = Model.builder().dimensionType("empty", d -> d.onTick(dim -> {}));
    IntStream.range(0, DIMENSIONS).forEach(i -> model.dimension("empty-" + i, "empty"));
    return model.build();
  }

  @Override
  public void open() {
    int threads = Runtime.getRuntime().availableProcessors();
    simulation = start(emptyDimensions(), threads);
    startBare();
  }

  private void startBare() {
    int threads = Runtime.getRuntime().availableProcessors();
    String config =
        """
        # A system that has stalled never ends, and must not hold up the JVM.
        pekko.daemonic = on
        pekko.jvm-shutdown-hooks = off
        pekko.actor.default-dispatcher {
          throughput = 256
          fork-join-executor { parallelism-min = %1$s, parallelism-max = %1$s }
        }
        """;
    bare =
        ActorSystem.create(
            Behaviors.setup(BareClock::create),
            "bare",
            ConfigFactory.parseString(config.formatted(threads)));
  }

  @Override
  void ours() {
    simulation.step(TICKS);
    ourTicks += TICKS;
  }

  @Override
  void baseline() {
    Run run = new Run(new CompletableFuture<>());
    bare.tell(run);
    if (run.acks().completeOnTimeout(0, 2, TimeUnit.SECONDS).join() == 0) {
      // On JDK 17 the bare actors now and then stall for good. The median passes over this turn.
      check(++stalls <= MAX_STALLS, "the bare actors keep stalling");
      startBare();
    }
  }

  @Override
  public void close() {
    simulation.close();
    bare.terminate();

    check(simulation.tick() == ourTicks, "ticks");
  }
}

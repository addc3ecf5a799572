package dev.orrery.samples.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.pekko.actor.AbstractActor;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.Props;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorRefResolver;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.actor.typed.delivery.ConsumerController;
import org.apache.pekko.actor.typed.delivery.ProducerController;
import org.apache.pekko.actor.typed.javadsl.Adapter;

/**
 * One JVM's end of round trips through Pekko's reliable delivery, with a producer controller and a
 * consumer controller for each other JVM.
 */
final class ReliableDelivery {
  /**
   * The controllers and their endpoint share one thread, so that no message between them has to
   * wake another. Chunks are of a cluster's size. The wide window makes requests for more rare.
   */
  static final String SETTINGS =
      """
      reliable-dispatcher {
        type = Dispatcher
        executor = thread-pool-executor
        thread-pool-executor.fixed-pool-size = 1
      }
      pekko.reliable-delivery {
        producer-controller.chunk-large-messages = 120KiB
        consumer-controller.flow-control-window = 256
      }
      """;

  private static final String DISPATCHER = "reliable-dispatcher";

  private final ActorSystem system;
  private final ActorRefResolver resolver;
  private final ActorRef<Object> endpoint;

  private record Run(int rounds, CompletableFuture<Boolean> done) {}

  private record Controllers(
      ActorRef<ProducerController.Command<byte[]>> producer,
      ActorRef<ConsumerController.Command<byte[]>> consumer) {}

  /** In each round, sends a message to every peer once it has a message from every peer. */
  private static final class Endpoint extends AbstractActor {
    private final int peers;
    private final List<ActorRef<byte[]>> withDemand = new ArrayList<>();
    private CompletableFuture<Boolean> done = new CompletableFuture<>();
    private int roundsLeft;
    private int messagesAwaited;

    Endpoint(int peers, boolean isEcho) {
      this.peers = peers;
      roundsLeft = isEcho ? Integer.MAX_VALUE : 0;
      messagesAwaited = isEcho ? peers : 0;
    }

    @Override
    public Receive createReceive() {
      return receiveBuilder()
          .match(
              Run.class,
              run -> {
                roundsLeft = run.rounds();
                done = run.done();
                advance();
              })
          .match(
              ProducerController.<byte[]>requestNextClass(),
              request -> {
                withDemand.add(request.sendNextTo());
                advance();
              })
          .match(
              ConsumerController.<byte[]>deliveryClass(),
              delivery -> {
                messagesAwaited--;
                advance();
                delivery.confirmTo().tell(ConsumerController.confirmed());
              })
          .build();
    }

    private void advance() {
      if (messagesAwaited == 0 && roundsLeft == 0) {
        done.complete(true);
      } else if (messagesAwaited == 0 && withDemand.size() == peers) {
        roundsLeft--;
        messagesAwaited = peers;
        withDemand.forEach(controller -> controller.tell(BareRemoting.MESSAGE));
        withDemand.clear();
      }
    }
  }

  private ReliableDelivery(ActorSystem system, int peers, boolean isEcho) {
    this.system = system;
    resolver = ActorRefResolver.get(Adapter.toTyped(system));
    Props props = Props.create(Endpoint.class, () -> new Endpoint(peers, isEcho));
    endpoint = Adapter.toTyped(system.actorOf(props.withDispatcher(DISPATCHER)));
  }

  /** Starts an endpoint that answers one caller, and gives its controllers' paths on one line. */
  static String startEcho(ActorSystem system) {
    ReliableDelivery echo = new ReliableDelivery(system, 1, true);
    Controllers own = echo.startControllers();
    return echo.resolver.toSerializationFormat(own.producer())
        + " "
        + echo.resolver.toSerializationFormat(own.consumer());
  }

  /** Starts an endpoint that calls echoes, each named by its line from {@link #startEcho}. */
  static ReliableDelivery connect(ActorSystem system, List<String> echoes) {
    ReliableDelivery caller = new ReliableDelivery(system, echoes.size(), false);
    for (String echo : echoes) {
      String[] paths = echo.split(" ", -1);
      Controllers own = caller.startControllers();
      Controllers remote =
          new Controllers(
              caller.resolver.resolveActorRef(paths[0]), caller.resolver.resolveActorRef(paths[1]));
      own.producer().tell(new ProducerController.RegisterConsumer<>(remote.consumer()));
      own.consumer().tell(new ConsumerController.RegisterToProducerController<>(remote.producer()));
    }
    return caller;
  }

  void roundTrips(int rounds) {
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    endpoint.tell(new Run(rounds, done));
    done.orTimeout(1, TimeUnit.MINUTES).join();
  }

  private Controllers startControllers() {
    Controllers own =
        new Controllers(
            spawn(ProducerController.create(byte[].class, "bench", Optional.empty())),
            spawn(ConsumerController.create()));
    own.producer().tell(new ProducerController.Start<>(endpoint.narrow()));
    own.consumer().tell(new ConsumerController.Start<>(endpoint.narrow()));
    return own;
  }

  private <T> ActorRef<T> spawn(Behavior<T> behavior) {
    return Adapter.spawnAnonymous(system, behavior, DispatcherSelector.fromConfig(DISPATCHER));
  }
}

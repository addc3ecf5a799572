package dev.orrery.samples.bench;

import com.typesafe.config.ConfigFactory;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.pekko.actor.AbstractActor;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.ExtendedActorSystem;
import org.apache.pekko.actor.Props;

/** Round trips between actors in separate JVMs, on Pekko's remoting and nothing else. */
final class BareRemoting implements AutoCloseable {
  /** Those of a cluster's settings that make a message quicker. */
  private static final String SETTINGS =
      """
      pekko {
        daemonic = on
        loglevel = ERROR
        actor.provider = remote
        actor.default-dispatcher.fork-join-executor { parallelism-min = 2, parallelism-max = 2 }
        remote.default-remote-dispatcher.fork-join-executor { parallelism-min = 2, parallelism-max = 4 }
        remote.artery { canonical { hostname = "127.0.0.1", port = 0 }, advanced.inbound-lanes = 1 }
      }
      """;

  static final byte[] MESSAGE = new byte[16];

  final ActorSystem system =
      ActorSystem.create(
          "bare",
          ConfigFactory.parseString(SETTINGS + ReliableDelivery.SETTINGS)
              .withFallback(ConfigFactory.defaultReference()));

  private static final class Echo extends AbstractActor {
    @Override
    public Receive createReceive() {
      return receiveBuilder()
          .match(byte[].class, message -> getSender().tell(message, getSelf()))
          .build();
    }
  }

  /** Sends a message to each echo, waits for all the answers, and does so again. */
  private static final class Caller extends AbstractActor {
    private final List<ActorRef> echoes;
    private final CompletableFuture<Boolean> done;
    private int roundsLeft;
    private int answersLeft;

    Caller(List<ActorRef> echoes, int rounds, CompletableFuture<Boolean> done) {
      this.echoes = echoes;
      this.done = done;
      roundsLeft = rounds;
    }

    @Override
    public void preStart() {
      call();
    }

    @Override
    public Receive createReceive() {
      return receiveBuilder()
          .match(
              byte[].class,
              answer -> {
                if (--answersLeft == 0) {
                  call();
                }
              })
          .build();
    }

    private void call() {
      if (roundsLeft-- == 0) {
        done.complete(true);
        getContext().stop(getSelf());
      } else {
        answersLeft = echoes.size();
        echoes.forEach(echo -> echo.tell(MESSAGE, getSelf()));
      }
    }
  }

  /** Starts an actor that answers, and gives its path. */
  String startEcho() {
    return system
        .actorOf(Props.create(Echo.class, Echo::new))
        .path()
        .toSerializationFormatWithAddress(
            ((ExtendedActorSystem) system).provider().getDefaultAddress());
  }

  void roundTrips(List<String> echoes, int rounds) {
    List<ActorRef> actors =
        echoes.stream().map(((ExtendedActorSystem) system).provider()::resolveActorRef).toList();
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    system.actorOf(Props.create(Caller.class, () -> new Caller(actors, rounds, done)));
    done.orTimeout(1, TimeUnit.MINUTES).join();
  }

  @Override
  public void close() {
    system.terminate();
  }
}

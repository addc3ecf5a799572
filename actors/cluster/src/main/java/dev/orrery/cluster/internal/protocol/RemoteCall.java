package dev.orrery.cluster.internal.protocol;

import dev.orrery.internal.world.HostRequest;
import java.util.List;

/**
 * What a host asks of the leader. Most calls are a {@link HostRequest} as it is. The others hold
 * code that stays on the host's node, or are about the cluster itself.
 */
public sealed interface RemoteCall {
  /** A request that is a value through and through. */
  record Forward(HostRequest<?> request) implements RemoteCall {}

  /** The rest of some steps that an earlier leader has begun. */
  record StepsUpTo(long tick) implements RemoteCall {}

  /** To run until the host's condition holds, or with none for ever. */
  record Run(boolean hasCondition, boolean resumes) implements RemoteCall {}

  /** To get the events of the class that saves know by this name. */
  record Listen(String type, boolean early) implements RemoteCall {}

  /** The calls that take no argument. */
  enum Plain implements RemoteCall {
    READ,
    PLACEMENT,
    LEAVE,
    CLOSE
  }

  /** The answer to {@link Plain#PLACEMENT}. */
  record Layout(List<Holding> nodes) {}

  /** One node's dimensions. */
  record Holding(String node, List<String> dimensions) {}

  /** Whether it forwards a request of that sort. */
  default boolean forwards(Class<?> sort) {
    return this instanceof Forward forward && sort.isInstance(forward.request);
  }
}

/**
 * Simulations that tick their dimensions in parallel. It is open, since the kernel reads its
 * records by reflection.
 */
@SuppressWarnings({"module", "requires-automatic", "requires-transitive-automatic"})
open module dev.orrery.runtime {
  requires transitive dev.orrery.persistence;
  requires transitive pekko.actor;
  requires transitive typesafe.config;
  requires jdk.jfr;
  requires org.apache.commons.io;
  requires org.slf4j;
  requires pekko.actor.typed;
  requires scala.library;

  // Pekko needs these, but has no descriptor to say so.
  requires java.logging;
  requires jdk.unsupported;

  exports dev.orrery.runtime;
  exports dev.orrery.runtime.internal.clock to
      dev.orrery.cluster,
      dev.orrery.inspector;
  exports dev.orrery.runtime.internal.host to
      dev.orrery.cluster,
      dev.orrery.inspector;
  exports dev.orrery.runtime.internal.job to
      dev.orrery.cluster;
  exports dev.orrery.runtime.internal.metrics to
      dev.orrery.cluster,
      dev.orrery.inspector;
  exports dev.orrery.runtime.internal.save to
      dev.orrery.cluster;
  exports dev.orrery.runtime.internal.settings to
      dev.orrery.cluster,
      dev.orrery.inspector,
      dev.orrery.lua,
      dev.orrery.testing;
  exports dev.orrery.runtime.internal.thread to
      dev.orrery.cluster,
      dev.orrery.inspector;

  uses dev.orrery.runtime.internal.host.Plugin;
  uses dev.orrery.runtime.internal.host.ClusterProvider;
}

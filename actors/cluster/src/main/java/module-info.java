/** One world on several JVMs. It is open, since the kernel reads its records by reflection. */
@SuppressWarnings("requires-automatic")
open module dev.orrery.cluster {
  requires transitive dev.orrery.runtime;
  requires org.slf4j;
  requires pekko.actor.typed;
  requires pekko.cluster;
  requires pekko.cluster.typed;

  // Pekko Cluster needs these, but has no descriptor to say so.
  requires java.management;
  requires java.naming;

  exports dev.orrery.cluster;

  provides dev.orrery.runtime.internal.host.ClusterProvider with
      dev.orrery.cluster.internal.node.PekkoClusterProvider;
}

/** Models, and the rules of a tick. */
@SuppressWarnings("module") // The modules that it exports to are built after it.
module dev.orrery.kernel {
  requires static transitive org.jspecify;
  requires org.slf4j;

  exports dev.orrery;
  exports dev.orrery.game;
  exports dev.orrery.space;
  exports dev.orrery.internal.base to
      dev.orrery.cluster,
      dev.orrery.inspector,
      dev.orrery.lua,
      dev.orrery.persistence,
      dev.orrery.runtime,
      dev.orrery.testing;
  exports dev.orrery.internal.codec to
      dev.orrery.cluster,
      dev.orrery.persistence;
  exports dev.orrery.internal.command to
      dev.orrery.cluster,
      dev.orrery.lua;
  exports dev.orrery.internal.dimension to
      dev.orrery.cluster,
      dev.orrery.runtime;
  exports dev.orrery.internal.failure to
      dev.orrery.cluster,
      dev.orrery.runtime,
      dev.orrery.testing;
  exports dev.orrery.internal.field to
      dev.orrery.lua,
      dev.orrery.runtime;
  exports dev.orrery.internal.format to
      dev.orrery.cluster,
      dev.orrery.persistence;
  exports dev.orrery.internal.host to
      dev.orrery.cluster,
      dev.orrery.persistence,
      dev.orrery.runtime;
  exports dev.orrery.internal.inspect to
      dev.orrery.inspector;
  exports dev.orrery.internal.job to
      dev.orrery.cluster,
      dev.orrery.lua,
      dev.orrery.runtime;
  exports dev.orrery.internal.page to
      dev.orrery.cluster,
      dev.orrery.persistence,
      dev.orrery.runtime;
  exports dev.orrery.internal.model to
      dev.orrery.cluster,
      dev.orrery.inspector,
      dev.orrery.lua,
      dev.orrery.persistence,
      dev.orrery.runtime;
  exports dev.orrery.internal.probe to
      dev.orrery.cluster,
      dev.orrery.inspector,
      dev.orrery.runtime;
  exports dev.orrery.internal.scheduler to
      dev.orrery.cluster,
      dev.orrery.runtime;
  exports dev.orrery.internal.shard to
      dev.orrery.cluster,
      dev.orrery.runtime;
  exports dev.orrery.internal.snapshot to
      dev.orrery.cluster,
      dev.orrery.persistence,
      dev.orrery.runtime;
  exports dev.orrery.internal.teleport to
      dev.orrery.cluster;
  exports dev.orrery.internal.tick to
      dev.orrery.cluster;
  exports dev.orrery.internal.value to
      dev.orrery.inspector,
      dev.orrery.lua,
      dev.orrery.persistence,
      dev.orrery.runtime;
  exports dev.orrery.internal.world to
      dev.orrery.cluster,
      dev.orrery.inspector,
      dev.orrery.persistence,
      dev.orrery.runtime,
      dev.orrery.testing;
}

/** Saves, and the journal. It is open, since the kernel reads its records by reflection. */
@SuppressWarnings({"module", "requires-automatic"})
open module dev.orrery.persistence {
  requires transitive dev.orrery.kernel;
  requires com.fasterxml.jackson.core;
  requires org.lz4.java;
  requires org.slf4j;

  exports dev.orrery.persistence;
  exports dev.orrery.persistence.internal.jni to
      dev.orrery.lua;
  exports dev.orrery.persistence.internal.journal to
      dev.orrery.runtime;
  exports dev.orrery.persistence.internal.pack to
      dev.orrery.cluster,
      dev.orrery.runtime;
  exports dev.orrery.persistence.internal.save to
      dev.orrery.cluster,
      dev.orrery.runtime;
  exports dev.orrery.persistence.internal.store to
      dev.orrery.cluster,
      dev.orrery.runtime;
  exports dev.orrery.persistence.internal.table to
      dev.orrery.runtime;
}

package dev.orrery.fuzz;

import dev.orrery.FailurePolicy;
import dev.orrery.Model;
import dev.orrery.compatibility.Furnish;
import dev.orrery.compatibility.Museum;
import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.internal.store.Crc;
import dev.orrery.runtime.SaveSettings;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.TreeMap;

/** The files of a small world as a crash left them, with two saves and their journals. */
final class Specimen {
  final Model model = Museum.model(true);
  final Map<String, byte[]> files = new TreeMap<>();

  Specimen() {
    SaveStore store = SaveStore.inMemory();
    Settings settings =
        Settings.builder()
            .threads(1)
            .onFailure(FailurePolicy.QUARANTINE)
            .saveStore(store)
            .journal(SaveSettings.Journal.ON)
            .build();
    try (Simulation world = Simulation.start(model, settings)) {
      new Furnish(0, false).play(world, () -> world.save().join());
      for (Map.Entry<String, Long> file : store.files().entrySet()) {
        byte[] content = new byte[Math.toIntExact(file.getValue())];
        store.open(file.getKey()).read(0, ByteBuffer.wrap(content));
        files.put(file.getKey(), content);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A store of them, with some replaced or added. */
  SaveStore store(Map<String, byte[]> changed) {
    SaveStore store = SaveStore.inMemory();
    Map<String, byte[]> all = new TreeMap<>(files);
    all.putAll(changed);
    try {
      for (Map.Entry<String, byte[]> file : all.entrySet()) {
        store.createLog(file.getKey()).append(ByteBuffer.wrap(file.getValue()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return store;
  }

  static int crcOf(byte[] bytes) {
    return Crc.of(bytes, bytes.length);
  }
}

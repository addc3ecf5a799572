package dev.orrery.runtime;

import static org.awaitility.Awaitility.await;

import dev.orrery.persistence.SaveStore;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;

/** A store in memory whose steps a test can watch, hold up or fail. */
final class SteeredStore implements SaveStore {
  final SaveStore files = SaveStore.inMemory();
  final List<String> steps = new CopyOnWriteArrayList<>();
  private final Map<String, Step> before = new ConcurrentHashMap<>();

  interface Step {
    void run() throws IOException;
  }

  /** The steps are begin, stage, commit, publish, abort and append. */
  SteeredStore before(String step, Step action) {
    before.put(step, action);
    return this;
  }

  /** Holds up each call of a step until the result is counted down. */
  CountDownLatch hold(String step) {
    CountDownLatch gate = new CountDownLatch(1);
    before(step, () -> Models.waitAt(gate));
    return gate;
  }

  void awaitStep(String step) {
    await().pollInterval(Duration.ofMillis(2)).until(() -> steps.contains(step));
  }

  /** A store with the files as they are now, as after a crash. */
  SaveStore copy() throws IOException {
    SaveStore copy = SaveStore.inMemory();
    for (Map.Entry<String, Long> file : files().entrySet()) {
      ByteBuffer content = ByteBuffer.allocate(file.getValue().intValue());
      open(file.getKey()).read(0, content);
      copy.createLog(file.getKey()).append(content.flip());
    }
    return copy;
  }

  private void step(String name) throws IOException {
    steps.add(name);
    before.getOrDefault(name, () -> {}).run();
  }

  @Override
  public Closeable lock() throws IOException {
    return files.lock();
  }

  @Override
  public Map<String, Long> files() throws IOException {
    return files.files();
  }

  @Override
  public Source open(String file) throws IOException {
    return files.open(file);
  }

  @Override
  public Log createLog(String file) throws IOException {
    Log log = files.createLog(file);
    return bytes -> {
      step("append");
      log.append(bytes);
    };
  }

  @Override
  public Update begin(String manifest) throws IOException {
    step("begin");
    Update update = files.begin(manifest);
    return new Update() {
      @Override
      public void write(String file, ByteBuffer content) throws IOException {
        update.write(file, content);
      }

      @Override
      public void stage(byte[] content, List<String> obsolete) throws IOException {
        step("stage");
        update.stage(content, obsolete);
      }

      @Override
      public void commit() throws IOException {
        step("commit");
      }

      @Override
      public void publish() throws IOException {
        step("publish");
        update.publish();
      }

      @Override
      public void abort() throws IOException {
        step("abort");
      }
    };
  }
}

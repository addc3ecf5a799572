package dev.orrery.samples.bench;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import party.iroiro.luajava.JFunction;
import party.iroiro.luajava.Lua;
import party.iroiro.luajava.lua51.Lua51;

/**
 * The least that runs a script's jobs on the binding: two states on one thread. Each job is dumped,
 * loaded, run and answered at once, with its data copied from stack to stack. There is no queue, no
 * guard, no isolation, and no care for cycles or for bytes that are not text.
 */
final class BareLua implements AutoCloseable {
  private static final String PRELUDE =
      """
      orrery = {on_message = function(_, f) go = f end}
      function print(text) answer = text end
      function do_async(f, parameters, callback) callback(perform(string.dump(f), parameters)) end
      """;

  private final Lua owner = new Lua51();
  private final Lua worker = new Lua51();

  BareLua(String file) throws IOException {
    owner.openLibraries();
    worker.openLibraries();
    owner.push((JFunction) caller -> perform());
    owner.setGlobal("perform");
    owner.run(PRELUDE);
    try (InputStream in = Objects.requireNonNull(BareLua.class.getResourceAsStream(file))) {
      owner.run(new String(in.readAllBytes(), StandardCharsets.UTF_8));
    }
  }

  /** Calls the script's "go", and gives what it has printed. */
  String go() {
    owner.run("answer = nil go()");
    owner.getGlobal("answer");
    String answer = String.valueOf(owner.toString(-1));
    owner.pop(1);
    return answer;
  }

  private int perform() {
    worker.load(Objects.requireNonNull(owner.toDirectBuffer(1)), "job");
    copy(owner, 2, worker);
    worker.pCall(1, 1);
    copy(worker, 1, owner);
    worker.pop(1);
    return 1;
  }

  private static void copy(Lua from, int index, Lua to) {
    switch (Objects.requireNonNull(from.type(index))) {
      case NUMBER -> to.push(from.toNumber(index));
      case STRING -> to.push(Objects.requireNonNull(from.toString(index)));
      case TABLE -> {
        int key = from.getTop() + 1;
        to.createTable(0, 0);
        from.pushNil();
        while (from.next(index) != 0) {
          copy(from, key, to);
          copy(from, key + 1, to);
          to.rawSet(-3);
          from.pop(1);
        }
      }
      default -> throw new IllegalArgumentException("cannot copy a " + from.type(index));
    }
  }

  @Override
  public void close() {
    owner.close();
    worker.close();
  }
}

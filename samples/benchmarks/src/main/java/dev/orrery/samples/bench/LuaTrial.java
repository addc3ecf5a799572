package dev.orrery.samples.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Times one script's jobs on the bare binding, and then on each of our runtimes, in rounds. */
final class LuaTrial {
  private static final int WARM_UP_ROUNDS = Trials.rounds(1, 4);
  private static final int ROUNDS = Trials.rounds(1, 9);

  private LuaTrial() {}

  public static void main(String[] args) throws IOException {
    String file = args[0] + ".lua";
    try (BareLua bare = new BareLua(file);
        ScriptedWorld lua51 = new ScriptedWorld(file, "lua51");
        ScriptedWorld luajit = new ScriptedWorld(file, "luajit")) {
      for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
        List<String> answers = new ArrayList<>();
        double guarded = millis(() -> answers.add(lua51.go()));
        double baseline = millis(() -> answers.add(bare.go()));
        double compiled = millis(() -> answers.add(luajit.go()));
        Duel.check(Set.copyOf(answers).size() == 1, "the answers are " + answers);
        if (round >= 0) {
          Trials.report("lua51", guarded, baseline);
          Trials.report("luajit", compiled, baseline);
        }
      }
    }
  }

  private static double millis(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e6;
  }
}

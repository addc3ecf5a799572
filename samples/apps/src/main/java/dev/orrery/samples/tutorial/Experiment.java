package dev.orrery.samples.tutorial;

import dev.orrery.runtime.*;
import java.nio.file.Path;
import java.util.List;

public class Experiment {
  public static void main(String[] args) {
    List<Run> runs =
        Sweep.of(Rumour.MODEL)
            .vary(Rumour.EARSHOT, List.of(0.5, 1.0, 1.5, 2.0))
            .seeds(1, 10)
            .ticks(1000)
            .until(world -> world.count(Rumour.TELLING) == 0)
            .writeTo(Path.of("earshot.csv"))
            .onProgress((run, done, total) -> System.err.print(done + " of " + total + "\r"))
            .run();
    for (int first = 0; first < runs.size(); first += 10) {
      List<Run> seeds = runs.subList(first, first + 10);
      double heard = seeds.stream().mapToDouble(run -> run.figure("heard")).sum() / 10;
      System.out.println(seeds.get(0).parameters() + ": " + heard + " have heard");
    }
  }
}

package dev.orrery.samples.bench;

import dev.orrery.Model;
import dev.orrery.samples.Portals;

/** The worlds whose saves are measured. */
enum SaveWorld {
  /** {@code portals}, with 100,000 walkers on 350 MiB of terrain. */
  TERRAIN(350, 3, 3),
  LARGE(3500, 14, 1),
  /** 350 MiB of entities, all of which move in every tick. */
  ENTITIES(0, 3, 3);

  final int terrainMb;
  final int heapGb;

  /** How many are measured in each JVM, after the warm-up. */
  final int rounds;

  SaveWorld(int terrainMb, int heapGb, int rounds) {
    this.rounds = rounds;
    this.terrainMb = terrainMb;
    this.heapGb = heapGb;
  }

  Model model() {
    return terrainMb > 0
        ? new Portals(4, 100_000, 0.001, terrainMb).model()
        : Movers.model((350 << 20) / (Movers.FIELD_BYTES + Long.BYTES), Movers::moveBySlices);
  }
}

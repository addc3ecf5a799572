package dev.orrery.persistence.internal.encode;

import dev.orrery.Box;
import dev.orrery.internal.entity.Contents;
import dev.orrery.internal.layer.LayerCells;
import dev.orrery.internal.layer.LayerSpec;
import dev.orrery.internal.layer.Tiling;
import dev.orrery.internal.score.Scoreboard;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.persistence.internal.value.Struct;
import java.util.ArrayList;
import java.util.List;

/** Describes what a dimension or the world itself holds, and puts its pages away. */
final class ContentsEncoder {
  private static final Struct.Shape SHARED =
      new Struct.Shape(
          "Shared",
          "contents",
          "objectives",
          "teams",
          "teamByHolder",
          "treesOut",
          "nextOrdinal",
          "draws",
          "trees");
  private static final Struct.Shape CONTENTS =
      new Struct.Shape(
          "Contents",
          "spawned",
          "timersSet",
          "variables",
          "storages",
          "layers",
          "population",
          "jobsStarted",
          "jobsLeftOut",
          "jobs",
          "attachments",
          "lastStart");
  private static final Struct.Shape LAYER =
      new Struct.Shape("Layer", "name", "type", "bounds", "blank", "pageBits", "pages");
  private static final Struct.Shape LAYER_PAGE =
      new Struct.Shape("LayerPage", "x", "y", "z", "cells");

  private final Pages store;
  private final TableEncoder tables;

  ContentsEncoder(Pages store) {
    this.store = store;
    tables = new TableEncoder(store);
  }

  Struct shared(SharedStore shared) {
    Scoreboard board = shared.scoreboard;
    return SHARED.of(
        contents(shared.contents),
        board.objectives().stream()
            .map(name -> tables.table(name, board.scores(name).rows()))
            .toList(),
        tables.table("teams", board.teams.rows()),
        tables.table("teamByHolder", board.teamByHolder.rows()),
        tables.table("treesOut", shared.treesOut.rows()),
        shared.peek(SharedStore.Counter.ORDINALS),
        shared.peek(SharedStore.Counter.DRAWS),
        shared.peek(SharedStore.Counter.TREES));
  }

  Struct contents(Contents contents) {
    return CONTENTS.of(
        contents.spawnCount,
        contents.timerCount,
        tables.table(contents.variables),
        contents.storages.entrySet().stream()
            .map(storage -> tables.table(storage.getKey().name(), storage.getValue().rows()))
            .toList(),
        contents.layers.values().stream().map(this::layer).toList(),
        tables.population(contents.population),
        contents.jobs.started,
        contents.jobs.leftOut(),
        tables.table("jobs", contents.jobs.rows),
        contents.attachmentStates,
        contents.lastStart);
  }

  private Struct layer(LayerCells layer) {
    Tiling tiling = layer.tiling;
    int cells = tiling.pageCells();
    List<Struct> pages = new ArrayList<>();
    for (LayerCells.Patch page : layer.pages()) {
      Box box = page.box();
      pages.add(
          LAYER_PAGE.of(
              box.minX(),
              box.minY(),
              box.minZ(),
              store.put(page.cells(), cells, sink -> sink.putCells(page.cells(), cells))));
    }
    LayerSpec spec = layer.spec;
    return LAYER.of(
        spec.name(),
        spec.type().toString(),
        spec.bounds(),
        spec.blank(),
        List.of(tiling.bitsX(), tiling.bitsY(), tiling.bitsZ()),
        pages);
  }
}

package dev.orrery.persistence.internal.encode;

import dev.orrery.Box;
import dev.orrery.internal.dimension.DimensionImage;
import dev.orrery.internal.entity.Contents;
import dev.orrery.internal.layer.LayerCells;
import dev.orrery.internal.layer.LayerSpec;
import dev.orrery.internal.layer.Tiling;
import dev.orrery.internal.score.Scoreboard;
import dev.orrery.internal.shared.Shared;
import dev.orrery.internal.view.FrozenWorld;
import dev.orrery.persistence.internal.pack.Shelf;
import dev.orrery.persistence.internal.value.Blob;
import dev.orrery.persistence.internal.value.Struct;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Describes a frozen world, and puts its pages away. */
public final class WorldEncoder {
  private static final Struct.Shape WORLD = new Struct.Shape("World", "nextEvent", "orders");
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
  private static final Struct.Shape LISTING =
      new Struct.Shape("Listing", "name", "ordinal", "type", "index");
  private static final Struct.Shape DIMENSION =
      new Struct.Shape("Dimension", "quarantine", "asleep", "inbox", "contents");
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
          "jobs");
  private static final Struct.Shape LAYER =
      new Struct.Shape("Layer", "name", "type", "bounds", "blank", "pageBits", "pages");
  private static final Struct.Shape LAYER_PAGE =
      new Struct.Shape("LayerPage", "x", "y", "z", "cells");
  private static final Struct.Shape HOST_STATE = new Struct.Shape("HostState", "name", "value");

  private final Shelf shelf;
  private final TableEncoder tables;

  private WorldEncoder(Shelf shelf) {
    this.shelf = shelf;
    tables = new TableEncoder(shelf::page);
  }

  public static Map<Section, Blob> encode(FrozenWorld world, Shelf shelf) {
    WorldEncoder encoder = new WorldEncoder(shelf);
    Map<Section, Blob> sections = new EnumMap<>(Section.class);
    sections.put(
        Section.DIMENSIONS,
        encoder.index(world.dimensions().values().stream().map(encoder::listing).toList()));
    sections.put(Section.SHARED, encoder.index(encoder.shared(world.shared())));
    sections.put(
        Section.HOST,
        encoder.index(
            world.hostStates().entrySet().stream()
                .map(state -> HOST_STATE.of(state.getKey(), state.getValue()))
                .toList()));
    sections.put(
        Section.WORLD,
        shelf.fresh(
            sink -> Unfolding.writerTo(sink).write(WORLD.of(world.nextEvent(), world.orders()))));
    return sections;
  }

  private Blob index(Object value) {
    return shelf.index(sink -> Unfolding.writerTo(sink).write(value));
  }

  private Struct listing(FrozenWorld.Part part) {
    DimensionImage image = part.image();
    Blob index =
        index(
            DIMENSION.of(
                image.quarantine(),
                image.contents().asleep,
                part.inbox(),
                contents(image.contents())));
    return LISTING.of(image.name(), image.contents().ordinal, image.type().name(), index);
  }

  private Struct shared(Shared shared) {
    Scoreboard board = shared.scoreboard;
    return SHARED.of(
        contents(shared.contents),
        board.objectives().stream()
            .map(name -> tables.table(name, board.scores(name).rows()))
            .toList(),
        tables.table("teams", board.teams.rows()),
        tables.table("teamByHolder", board.teamByHolder.rows()),
        tables.table("treesOut", shared.treesOut.rows()),
        shared.peek(Shared.Counter.ORDINALS),
        shared.peek(Shared.Counter.DRAWS),
        shared.peek(Shared.Counter.TREES));
  }

  private Struct contents(Contents contents) {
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
        tables.table("jobs", contents.jobs.rows));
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
              shelf.page(page.cells(), cells, sink -> sink.putCells(page.cells(), cells))));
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

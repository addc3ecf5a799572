package dev.orrery.internal.access;

import dev.orrery.Box;
import dev.orrery.DoubleGrid;
import dev.orrery.Grid;
import dev.orrery.IntGrid;
import dev.orrery.Region;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.entity.EntityEditor;
import dev.orrery.internal.entity.Generator;
import dev.orrery.internal.entity.Reach;
import dev.orrery.internal.entity.Window;
import dev.orrery.internal.layer.CellBlock;
import dev.orrery.internal.layer.Decay;
import dev.orrery.internal.layer.Diffusion;
import dev.orrery.internal.layer.LastPage;
import dev.orrery.internal.layer.LayerCells;
import dev.orrery.internal.layer.LayerSpec;
import dev.orrery.internal.layer.PendingCells;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A layer's cells, as a hook or a view sees them. Each access checks the lease. */
public abstract class GridView implements Grid {
  private static final String WHAT = "a layer";

  final Lease lease;
  final LastPage lastRead;
  final LastPage lastWritten;

  /** Whether reads update {@link #lastRead}. They must not if several threads share this view. */
  private final boolean cachesPage;

  private final LayerCells cells;
  private final LayerSpec spec;

  /** The buffer for writes, in a part of a parallel loop that has a tile. Otherwise null. */
  private final @Nullable PendingCells pending;

  /** In a zone: the parts of the layer that are in reach. Otherwise null. */
  private final @Nullable List<Box> inReach;

  /** Where zones are generated: the last cells that were found to be. */
  private @Nullable Box generated;

  GridView(Lease lease, LayerCells cells) {
    this.lease = lease;
    this.cells = cells;
    spec = cells.spec;
    Window window = lease.population.window;
    inReach = window == null ? null : partsIn(window.reach(), spec.bounds());
    lastRead = cells.lastPage();
    cachesPage = spec.bounds().isFlat() && !lease.anyThread;
    pending = lease.part == null ? null : lease.part.pendingCellsOf(cells);
    // Under an undo log it caches no page, so that each write takes the path that logs it.
    lastWritten =
        pending != null ? pending.near : lease.log() != null ? cells.lastPage() : lastRead;
  }

  private static List<Box> partsIn(Reach reach, Box bounds) {
    List<Box> parts = new ArrayList<>();
    reach.cells().forEach(box -> box.overlap(bounds).ifPresent(parts::add));
    return parts;
  }

  /** The view of a layer of whole numbers. */
  public static final class OfInts extends GridView implements IntGrid {
    public OfInts(Lease lease, LayerCells cells) {
      super(lease, cells);
    }

    @Override
    public int get(int x, int y) {
      return lease.mayRead() && lastRead.holds(x, y) ? lastRead.getInt(x, y) : get(x, y, onlyZ());
    }

    @Override
    public int get(int x, int y, int z) {
      return (int) cell(x, y, z);
    }

    @Override
    public void set(int x, int y, int value) {
      if (!mayWriteCached(x, y) || !lastWritten.setInt(x, y, value)) {
        setCell(x, y, onlyZ(), value);
      }
    }

    @Override
    public void set(int x, int y, int z, int value) {
      setCell(x, y, z, value);
    }

    @Override
    public void decay(Box box, int amount) {
      if (amount < 0) {
        throw new IllegalArgumentException("amount must be 0 or more, not " + amount);
      }
      decayCells(box, Decay.byAmount(amount), amount == 0);
    }

    @Override
    public long count(Box box, int value) {
      return countCells(box, value);
    }
  }

  /** The view of a layer of real numbers. */
  public static final class OfDoubles extends GridView implements DoubleGrid {
    public OfDoubles(Lease lease, LayerCells cells) {
      super(lease, cells);
    }

    @Override
    public double get(int x, int y) {
      return lease.mayRead() && lastRead.holds(x, y) ? lastRead.get(x, y) : cell(x, y, onlyZ());
    }

    @Override
    public double get(int x, int y, int z) {
      return cell(x, y, z);
    }

    @Override
    public void set(int x, int y, double value) {
      if (mayWriteCached(x, y)) {
        lastWritten.set(x, y, value);
      } else {
        setCell(x, y, onlyZ(), value);
      }
    }

    @Override
    public void set(int x, int y, int z, double value) {
      setCell(x, y, z, value);
    }

    @Override
    public void diffuse(Box box, double share) {
      diffuseCells(box, checkedShare(share), false);
    }

    @Override
    public void diffuseWrapping(Box box, double share) {
      diffuseCells(box, checkedShare(share), true);
    }

    @Override
    public void decay(Box box, double share) {
      decayCells(box, Decay.byShare(checkedShare(share)), share == 0);
    }

    private static double checkedShare(double share) {
      if (!(share >= 0 && share <= 1)) {
        throw new IllegalArgumentException("share must be from 0 to 1, not " + share);
      }
      return share;
    }
  }

  @Override
  public final Region read(Box box) {
    return cells.read(checked(box));
  }

  @Override
  public final void write(Region region) {
    CellBlock block = (CellBlock) region;
    checked(block.box());
    block.requireFit(spec.type());
    if (pending != null) {
      pending.write(block);
    } else {
      lease.editor(WHAT).change(() -> cells.write(block, lease.population.undo()));
    }
  }

  @Override
  public final boolean isBlank(Box box) {
    return cells.isBlank(checked(box));
  }

  @Override
  public final boolean isFilled(Box box) {
    return cells.isFilled(checked(box));
  }

  @Override
  public final void drop(Box box) {
    checked(box);
    lease.editor(WHAT).change(() -> cells.drop(box, lease.population.undo()));
  }

  @Override
  public final List<Box> patches() {
    lease.checkRead(WHAT);
    if (inReach != null) {
      throw Reach.refusal("list the patches of a layer");
    }
    Generator generator = lease.population.generator;
    return cells.pages().stream()
        .map(LayerCells.Patch::box)
        .flatMap(
            box -> generator == null ? Stream.of(box) : generator.generatedPartsOf(box).stream())
        .filter(box -> !cells.isBlank(box))
        .toList();
  }

  final double cell(int x, int y, int z) {
    lease.checkRead(WHAT);
    cachePage(x, y, check(x, y, z));
    return cachesPage && lastRead.holds(x, y) ? lastRead.get(x, y) : cells.get(x, y, z);
  }

  final void setCell(int x, int y, int z, double value) {
    if (pending != null) {
      lease.checkRead(WHAT);
      check(x, y, z);
      pending.set(x, y, z, spec.type().hold(value, spec.name()));
      return;
    }
    lease.editor(WHAT);
    Box allowed = check(x, y, z);
    cells.set(x, y, z, spec.type().hold(value, spec.name()), lease.population.undo());
    cachePage(x, y, allowed);
  }

  final boolean mayWriteCached(int x, int y) {
    return (pending == null ? lease.mayWrite() : lease.mayRead()) && lastWritten.owns(x, y);
  }

  private void cachePage(int x, int y, Box allowed) {
    if (cachesPage) {
      cells.noteMiss();
      lastRead.goTo(x, y, allowed);
    }
  }

  final long countCells(Box box, int value) {
    return cells.count(checked(box), value);
  }

  final void decayCells(Box box, LayerCells.RowChange decay, boolean changesNothing) {
    checked(box);
    EntityEditor editor = lease.editor(WHAT);
    if (changesNothing) {
      return;
    }
    if (!cells.staysBlank(decay)) {
      CellBlock.countOf(box, "a decay that changes blank cells takes");
    }
    editor.change(() -> cells.update(box, decay, lease.population.undo(), lease.parallelFor));
  }

  final void diffuseCells(Box box, double share, boolean wraps) {
    if (inReach != null) {
      // Each border of a zone would be a wall.
      throw Reach.refusal("diffuse a layer");
    }
    CellBlock.countOf(checked(box), "diffusion takes");
    EntityEditor editor = lease.editor(WHAT);
    if (share > 0) {
      Diffusion diffusion = new Diffusion(cells, box, share, wraps);
      editor.change(
          () -> cells.replace(box, diffusion::of, lease.population.undo(), lease.parallelFor));
    }
  }

  final int onlyZ() {
    if (!spec.bounds().isFlat()) {
      throw new IllegalArgumentException(
          "layer " + Names.quote(spec.name()) + " is 3D, so a cell needs a z");
    }
    return 0;
  }

  /** Throws unless a cell may be used, and gives a box of such cells around it. */
  private Box check(int x, int y, int z) {
    if (!spec.bounds().contains(x, y, z)) {
      throw outside(
          "cell (" + x + ", " + y + (z == 0 && spec.bounds().isFlat() ? "" : ", " + z) + ")");
    }
    if (inReach == null) {
      return lease.population.generator == null ? spec.bounds() : generatedAround(x, y, z);
    }
    for (int i = 0; i < inReach.size(); i++) {
      if (inReach.get(i).contains(x, y, z)) {
        return inReach.get(i);
      }
    }
    throw tooFar("cell (" + x + ", " + y + ")", Box.at(x, y, 1, 1));
  }

  private Box generatedAround(int x, int y, int z) {
    if (generated == null || !generated.contains(x, y, z)) {
      Generator generator = Objects.requireNonNull(lease.population.generator);
      generated = generator.require(Box.at(x, y, 1, 1)).overlap(spec.bounds()).orElseThrow();
    }
    return generated;
  }

  private IllegalStateException tooFar(String what, Box box) {
    Reach reach = Objects.requireNonNull(lease.population.window).reach();
    return new IllegalStateException(
        reach.explain(what + " of layer " + Names.quote(spec.name()), reach.neededFor(box)));
  }

  private Box checked(Box box) {
    lease.checkRead(WHAT);
    if (!spec.bounds().contains(box)) {
      throw outside("the box from " + box);
    }
    if (inReach != null && inReach.stream().noneMatch(part -> part.contains(box))) {
      throw tooFar("the box from " + box, box);
    }
    if (lease.population.generator != null) {
      lease.population.generator.require(box);
    }
    return box;
  }

  private IllegalArgumentException outside(String what) {
    return new IllegalArgumentException(
        "%s is not within layer %s, which runs from %s"
            .formatted(what, Names.quote(spec.name()), spec.bounds()));
  }
}

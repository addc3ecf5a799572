package dev.orrery.internal.layer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Box;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.base.ParallelFor;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.page.Paging;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No setting makes a disk fail at will, so these tests give a layer a store of their own. */
class PagedLayerTest {
  private static final int PAGE_BYTES = 32 << 10;
  private static final Box BOUNDS = Box.at(-512, -256, 1024, 512);
  private static final LayerSpec SPEC = new LayerSpec("soil", CellType.INT, BOUNDS, 0);

  private static final class Disk implements Paging.Store {
    final Map<Long, byte[]> pages = new ConcurrentHashMap<>();
    final AtomicLong writes = new AtomicLong();
    final AtomicLong reads = new AtomicLong();
    volatile boolean isFull;
    volatile boolean isDamaged;

    @Override
    public long write(byte[] page) throws Paging.StoreException {
      if (isFull) {
        throw new Paging.StoreException("no space left", null);
      }
      long place = writes.getAndIncrement();
      pages.put(place, page.clone());
      return place;
    }

    @Override
    public void read(long place, byte[] page) throws Paging.StoreException {
      if (isDamaged) {
        throw new Paging.StoreException("bad sector", null);
      }
      reads.incrementAndGet();
      System.arraycopy(pages.get(place), 0, page, 0, page.length);
    }

    @Override
    public void free(long place) {
      pages.remove(place);
    }
  }

  private final Disk disk = new Disk();

  /** What the background has yet to do. Until it is run, the disk is as slow as can be. */
  private final Queue<Runnable> background = new ArrayDeque<>();

  private LayerCells filled(int budgetPages) {
    return filled(new Paging((long) budgetPages * PAGE_BYTES, background::add, disk));
  }

  private static LayerCells filled(Paging paging) {
    LayerCells layer = new LayerCells(SPEC);
    layer.pageTo(paging);
    for (int y = BOUNDS.minY(); y < BOUNDS.maxY(); y += 64) {
      for (int x = BOUNDS.minX(); x < BOUNDS.maxX(); x += 128) {
        layer.set(x, y, 0, 7, null);
        layer.endWrites();
      }
    }
    return layer;
  }

  private static long inMemory(LayerCells layer) {
    return layer.pages().stream().filter(page -> page.cellsInMemory() != null).count();
  }

  private static long hashOf(LayerCells layer) {
    Hasher hasher = new Hasher();
    layer.addTo(hasher);
    return hasher.value();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void itHoldsWhatALayerInMemoryDoesWhileTheDiskComesAndGoes(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    ExecutorService threads = Executors.newCachedThreadPool();
    LayerCells plain = new LayerCells(SPEC);
    LayerCells paged = new LayerCells(SPEC);
    paged.pageTo(new Paging(6L * PAGE_BYTES, threads::execute, disk));
    List<List<LayerCells>> twins = new ArrayList<>(List.of(List.of(plain, paged)));
    try {
      for (int step = 0; step < 600; step++) {
        disk.isFull = step / 50 % 4 == 3;
        long draw = random.nextLong();
        List.of(plain, paged).forEach(layer -> change(layer, new SplittableRandom(draw)));
        if (step % 100 == 0) {
          twins.add(List.of(plain.share(), paged.share()));
        }
        Box box = someBox(random);
        assertThat(paged.read(box)).isEqualTo(plain.read(box));
      }
      twins.forEach(pair -> assertThat(hashOf(pair.get(1))).isEqualTo(hashOf(pair.get(0))));
      assertThat(disk.reads).hasValueGreaterThan(500);
    } finally {
      threads.shutdownNow();
    }
  }

  private static Box someBox(SplittableRandom random) {
    return Box.at(random.nextInt(-512, 300), random.nextInt(-256, 100), 200, 150);
  }

  private static void change(LayerCells layer, SplittableRandom random) {
    UndoLog undo = random.nextInt(3) == 0 ? new UndoLog() : null;
    for (int i = 0; i < 4; i++) {
      Box box = someBox(random);
      int[] cells = random.nextInt(4) > 0 ? new int[0] : random.ints(200 * 150, 1, 9).toArray();
      List<Consumer<Box>> changes =
          List.of(
              at -> layer.set(at.minX(), at.minY(), 0, random.nextInt(9), undo),
              at -> layer.update(at, Decay.byAmount(1), undo, ParallelFor.ALONE),
              at -> layer.drop(at, undo),
              at -> layer.pin(List.of(Box.at(at.minX(), at.minY(), 1, 1))),
              at -> layer.endWrites());
      if (cells.length > 0) {
        layer.write(new CellBlock(box, cells), undo);
      } else {
        changes.get(random.nextInt(changes.size())).accept(box);
      }
    }
    if (undo != null && random.nextBoolean()) {
      undo.rollBackTo(0);
    }
  }

  @Test
  void theWriterKeepsTheBudgetItselfIfTheBackgroundLags() {
    LayerCells layer = filled(8);

    assertThat(layer.pages()).hasSize(64);
    assertThat(inMemory(layer)).isEqualTo(8);
    hashOf(layer);
    assertThat(inMemory(layer)).isEqualTo(8);
  }

  @Test
  void aPageThatHasNotChangedIsWrittenOnce() {
    LayerCells layer = filled(8);
    for (int pass = 0; pass < 3; pass++) {
      assertThat(layer.count(BOUNDS, 7)).isEqualTo(64);
    }

    assertThat(disk.writes).hasValue(64);
  }

  @Test
  void pinnedPagesAreReadAheadAndStay() {
    LayerCells layer = filled(8);
    Box corner = Box.at(BOUNDS.minX(), BOUNDS.minY(), 256, 128);
    background.clear();

    layer.pin(List.of(corner));
    assertThat(disk.reads).hasValue(0);
    background.remove().run();
    assertThat(disk.reads).hasValue(4);

    layer.count(BOUNDS, 7);
    disk.isDamaged = true;
    assertThat(layer.count(corner, 7)).isEqualTo(4);
  }

  @Test
  void aFullDiskLosesNothingAndIsTriedAgain() {
    disk.isFull = true;
    LayerCells layer = filled(8);
    assertThat(inMemory(layer)).isEqualTo(64);

    disk.isFull = false;
    layer.share();
    layer.update(BOUNDS, Decay.byAmount(1), null, ParallelFor.ALONE);

    assertThat(layer.count(BOUNDS, 6)).isEqualTo(64);
    assertThat(inMemory(layer)).isLessThan(32);
  }

  @Test
  void oneFullDiskKeepsNoOtherLayerInMemory() {
    disk.isFull = true;
    Paging shared = new Paging(8L * PAGE_BYTES, background::add, disk);
    LayerCells stuck = filled(shared);

    assertThat(inMemory(filled(shared.to(new Disk())))).isLessThan(8);
    assertThat(inMemory(stuck)).isEqualTo(64);
  }

  @Test
  void aPageThatCannotBeReadIsAnErrorAndNeverBlank() {
    LayerCells layer = filled(8);
    disk.isDamaged = true;

    assertThatThrownBy(() -> layer.get(BOUNDS.minX(), BOUNDS.minY(), 0))
        .isInstanceOf(Paging.UnreadablePageError.class)
        .hasMessageContaining("bad sector");
  }
}

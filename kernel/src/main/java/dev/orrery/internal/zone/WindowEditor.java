package dev.orrery.internal.zone;

import dev.orrery.Kind;
import dev.orrery.TimerId;
import dev.orrery.internal.base.LongMap;
import dev.orrery.internal.entity.EntityEditor;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.Reach;
import dev.orrery.internal.state.Contents;
import dev.orrery.internal.timer.Timer;

/** Makes a hook's structural changes in a window, and logs them to be made again in the whole. */
final class WindowEditor extends EntityEditor {
  private final ZoneWindow window;
  private final Population population;
  private final ZoneIds.Source entityIds;
  private final ZoneIds.Source timerIds;
  final ChangeLog log;

  /** The timers of the whole that have been cancelled. */
  private final LongMap cancelled = new LongMap();

  WindowEditor(
      ZoneWindow window, Contents contents, ZoneIds.Source entityIds, ZoneIds.Source timerIds) {
    super(contents.ordinal, contents.population, contents.counters);
    this.window = window;
    this.entityIds = entityIds;
    this.timerIds = timerIds;
    population = contents.population;
    log = new ChangeLog(window);
    openExitOnly(
        (destination, root) -> log.add(whole -> whole.depart(log.find(root), destination)));
  }

  @Override
  protected long nextEntityId() {
    return entityIds.nextId();
  }

  @Override
  protected long nextTimerId() {
    return timerIds.nextId();
  }

  @Override
  public long spawn(Kind kind) {
    long address = super.spawn(kind);
    beginChange();
    log.spawned(address, population.idAt(address));
    endChange();
    return address;
  }

  @Override
  protected void move(long address, int kind) {
    beginChange();
    super.move(address, kind);
    long moved = population.follow(address);
    window.noteMove(address, moved);
    log.moved(address, moved);
    endChange();
  }

  @Override
  protected void removeNow(long address) {
    beginChange();
    super.removeNow(address);
    log.removed(address);
    endChange();
  }

  @Override
  public void teleport(long address, String destination) {
    if (window.isGenerating) {
      throw new IllegalStateException("onGenerate cannot teleport; set a timer, and do it then");
    }
    window.loadTree(address);
    super.teleport(address, destination);
  }

  @Override
  public void attach(long rider, long mount) {
    window.loadTree(rider);
    window.loadTree(mount);
    super.attach(rider, mount);
    change(() -> log.add(whole -> whole.attach(log.find(rider), log.find(mount))));
  }

  @Override
  public void detach(long rider) {
    window.loadTree(rider);
    super.detach(rider);
    change(() -> log.add(whole -> whole.detach(log.find(rider))));
  }

  @Override
  public void addTimer(long id, long dueTick, Record value, long owner) {
    super.addTimer(id, dueTick, value, owner);
    change(() -> log.add(whole -> whole.addTimer(id, dueTick, value, log.find(owner))));
  }

  @Override
  public boolean cancelTimer(TimerId timer) {
    if (!super.cancelTimer(timer) && !cancelInWhole(timer.value())) {
      return false;
    }
    change(() -> log.add(whole -> whole.cancelTimer(timer)));
    return true;
  }

  private boolean cancelInWhole(long id) {
    Timer timer = window.whole.timers.find(id);
    if (timer == null || cancelled.get(id) != LongMap.ABSENT) {
      return false;
    }
    if (timer.owner() == 0) {
      throw Reach.refusal("cancel a timer of the dimension");
    }
    long owner = window.require(window.whole.links.addressOf(timer.owner()), "a timer of");
    cancelled.put(id, 0);
    return !population.isGap(owner);
  }
}

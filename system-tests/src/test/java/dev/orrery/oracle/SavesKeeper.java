package dev.orrery.oracle;

import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.Stepper;
import dev.orrery.oracle.History.Moment;
import dev.orrery.persistence.Saves;
import java.util.Map;

/** Writes and loads snapshots with {@link Saves}, as an app with its own main loop does. */
final class SavesKeeper implements Keeper {
  private final Engine engine;
  private final Archive archive;
  private final Dice dice;
  private Saves saves;

  SavesKeeper(Engine engine, Archive archive, Dice dice) {
    this.engine = engine;
    this.archive = archive;
    this.dice = dice;
    saves = archive.open();
  }

  @Override
  public Stepper start(Model model) {
    return engine.start(model);
  }

  @Override
  public void save(Stepper simulation, Moment now) {
    archive.note(saves.write(simulation.snapshot()), now);
  }

  @Override
  public Handover handOver(Stepper simulation, Moment now, Model next, boolean told) {
    save(simulation, now);
    if (dice.oneIn(2)) {
      saves.close();
      saves = archive.open();
    }
    Snapshot loaded = archive.restore(saves, next);
    return new Handover(loaded, () -> engine.start(loaded));
  }

  @Override
  public Map<Moment, Snapshot> reload(Model model, Moment end) {
    return archive.reload(model);
  }

  @Override
  public void close() {
    saves.close();
  }
}

package dev.orrery.cluster.internal.shard;

import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.dimension.Report;
import dev.orrery.internal.shared.SharedStore;
import java.util.ArrayList;
import java.util.List;

/** A node's side of the command under way: a log of its own, which the clock's log leads. */
final class CommandParts {
  private final Ground ground;
  private UndoLog undo = new UndoLog();

  /** Where the log stood before each part. */
  private final List<Integer> marks = new ArrayList<>();

  CommandParts(Ground ground) {
    this.ground = ground;
  }

  Reply take(ToShard.ForCommand part) {
    if (part instanceof ToShard.Commit) {
      undo.commit();
      undo = new UndoLog();
      marks.clear();
    } else if (part instanceof ToShard.RollBack back) {
      rollBackTo(back.part());
    } else if (part instanceof ToShard.GiveUp spoiled) {
      ground.workers.abandon(spoiled.ordinal());
    } else if (part instanceof ToShard.Retire removed) {
      ground.unseat(removed.ordinal());
      return new Reply.JobEvents(new int[0], ground.workers.retire(removed.ordinal()));
    } else {
      marks.add(undo.end());
      try {
        return change(part);
      } finally {
        undo.end();
      }
    }
    return Reply.DONE;
  }

  /** Undoes the part with that number, if there is one, and all after it. */
  void rollBackTo(int part) {
    if (part < marks.size()) {
      undo.rollBackTo(marks.get(part));
      marks.subList(part, marks.size()).clear();
    }
  }

  private Reply change(ToShard.ForCommand part) {
    if (part instanceof ToShard.Step step) {
      return step(step);
    } else if (part instanceof ToShard.Add add) {
      ground.workers.add(add.ordinal(), add.spec(), undo);
      ground.entry(add.ordinal());
      undo.onRollback(() -> ground.unseat(add.ordinal()));
    } else if (part instanceof ToShard.Remove remove) {
      ground.workers.remove(remove.ordinal(), undo);
    } else if (part instanceof ToShard.Resume resume) {
      ground.workers.resume(resume.ordinal(), undo);
      ground.registry.rouse(resume.ordinal());
    }
    return Reply.DONE;
  }

  private Reply step(ToShard.Step step) {
    SharedStore shared = ground.mirror.shared;
    shared.set(SharedStore.Counter.DRAWS, step.draws());
    ground.registry.rouse(step.ordinal());
    Report report =
        ground.foreman.watched(() -> ground.workers.step(step.ordinal(), step.task(), undo));
    ground.noteDone(step.ordinal(), step.task(), report);
    boolean hasJobs = ground.workers.image(step.ordinal()).contents().jobs.pending() > 0;
    return new Reply.Stepped(
        report, shared.peek(SharedStore.Counter.DRAWS), hasJobs, ground.takeNotes(List.of()));
  }
}

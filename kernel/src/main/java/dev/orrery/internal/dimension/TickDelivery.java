package dev.orrery.internal.dimension;

import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.DimensionBuilder;
import dev.orrery.Job;
import dev.orrery.Model;
import dev.orrery.Outcome;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.job.Extension.Labelled;
import dev.orrery.internal.model.TypeDef;
import dev.orrery.internal.scheduler.DimensionJobs;
import dev.orrery.internal.scheduler.PendingJob;
import dev.orrery.internal.timer.Timer;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;

/** Hands one dimension's messages, mail, jobs and timers to their hooks, as a tick starts. */
final class TickDelivery {
  private final HookRunner hooks;

  private final Population population;
  private final TypeDef type;
  private final DimensionJobs jobs;

  TickDelivery(HookRunner hooks) {
    this.hooks = hooks;
    jobs = hooks.tools.jobs();
    population = hooks.state().contents().population;
    type = hooks.state().type();
  }

  /** Returns the messages that a failure left unread. */
  List<Record> deliver(Task.Tick task) {
    List<Record> messages = task.messages();
    int read = 0;
    while (read < messages.size() && !hooks.hasFailed()) {
      deliverMessage(task, messages.get(read++));
    }
    if (!task.mail().isEmpty()) {
      new MailDelivery(task, hooks).deliverAll();
    }
    for (int i = 0; i < task.jobs().size(); i++) {
      deliverJob(task, task.jobs().get(i));
    }
    fireTimers(task);
    return read == messages.size()
        ? List.of()
        : List.copyOf(messages.subList(read, messages.size()));
  }

  private void deliverMessage(Task task, Record message) {
    hooks.wake();
    if (message instanceof Output.Answer answer) {
      TypeDef.Hook<DimensionBuilder.OutcomeHook<Command<?>, Outcome<?>>> hook =
          Objects.requireNonNull(type.outcomeHook(answer.command()));
      hooks.run(
          task,
          hook.name(),
          dimension -> hook.code().ended(dimension, answer.command(), answer.outcome()));
    } else {
      hooks.runFor(task, type.onMessage(), message);
    }
  }

  private void deliverJob(Task task, PendingJob.JobResult result) {
    PendingJob ticket = jobs.find(result.id());
    if (ticket == null) {
      // An earlier hook of this tick has cancelled it.
      return;
    }
    if (hooks.hasFailed()) {
      jobs.putBack(ticket);
      return;
    }
    hooks.wake();
    Outcome<?> outcome = result.outcome();
    jobs.deliver(ticket, outcome.status());
    hooks
        .tools
        .outputs()
        .announce(
            new Output.Emitted(
                ticket.dimension(), ticket.ended(outcome.status(), outcome.reason())));
    BiConsumer<Dimension, Outcome<?>> callback = ticket.callback();
    if (callback != null) {
      hooks.run(
          task,
          "callback(" + ticket.label() + ")",
          dimension -> callback.accept(dimension, outcome));
      return;
    }
    Job<?> job = ticket.job();
    TypeDef.Hook<DimensionBuilder.OutcomeHook<Job<?>, Outcome<?>>> hook =
        Objects.requireNonNull(type.onJob().get(job.getClass()));
    hooks.run(
        task,
        job instanceof Labelled ? "onJob(" + ticket.label() + ")" : hook.name(),
        dimension -> hook.code().ended(dimension, job, outcome));
  }

  private void fireTimers(Task task) {
    while (!hooks.hasFailed()) {
      Timer timer = population.timers.takeDue(task.tick());
      if (timer == null) {
        return;
      }
      hooks.wake();
      if (timer.owner() == 0) {
        hooks.runFor(task, type.onTimer(), timer.value());
      } else {
        TypeDef.Hook<Model.EntityHook<Record>> hook =
            population.model.messageTypes().entityTimerHook(timer.value());
        long place = population.links.addressOf(timer.owner());
        hooks.run(
            task,
            hook.name(),
            dimension ->
                hook.code().run(dimension, dimension.lease().handle(place), timer.value()));
      }
    }
  }
}

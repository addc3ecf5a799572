package dev.orrery.internal.host;

import dev.orrery.EntityId;
import dev.orrery.Outcome;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.dimension.HostMessage;
import dev.orrery.internal.dimension.Output;
import dev.orrery.internal.transaction.LiveWorld;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Routes the host's messages into one tick, and works out afterwards what became of each. */
public final class MessageRouter {
  private static final Outcome<Void> HANDLED = OutcomeValue.done(null);

  /** An entity that leaves as each tick starts would never get its messages. */
  private static final int MAX_VAIN_TICKS = 100;

  private final LiveWorld live;
  private final InputQueue inputQueue;
  private List<HostInput.Message> inTick = List.of();

  /** By the message's number. One with no outcome is tried again in the next tick. */
  private final List<@Nullable Outcome<?>> outcomes = new ArrayList<>();

  MessageRouter(LiveWorld live, InputQueue inputQueue) {
    this.live = live;
    this.inputQueue = inputQueue;
  }

  /** The mail for the tick that is about to start, by ordinal. */
  public Map<Integer, List<HostMessage>> route() {
    inTick = inputQueue.messages();
    if (inTick.isEmpty()) {
      return Map.of();
    }
    Map<Integer, List<HostMessage>> mail = new HashMap<>();
    Map<Integer, Optional<Directory.Listing>> listings = new HashMap<>();
    int[] holders = holdersOfAddressees();
    int addressed = 0;
    for (HostInput.Message message : inTick) {
      Directory.Listing to =
          message.entity == null
              ? live.registry().directory.find(message.dimension)
              : listings.computeIfAbsent(holders[addressed++], this::listingOf).orElse(null);
      Outcome<Void> refusal = refusalOf(message, to);
      if (to != null && refusal == null) {
        // A new id lies beside its message in memory, where the dimension reads it at no cost.
        EntityId entity = message.entity == null ? null : new EntityId(message.entityValue);
        mail.computeIfAbsent(to.ordinal(), unused -> new ArrayList<>())
            .add(
                new HostMessage(
                    outcomes.size(), entity, message.content, HostMessage.Rollback.ON_FAILURE));
      }
      outcomes.add(refusal == null ? HANDLED : refusal);
    }
    return mail;
  }

  /** Answers the messages of the tick that is over. */
  public void settle(List<Output.MailResult> results) {
    if (inTick.isEmpty()) {
      return;
    }

    boolean anyMissed = false;
    for (Output.MailResult result : results) {
      Outcome<?> outcome = result.outcome();
      outcomes.set(result.number(), outcome);
      anyMissed |= outcome == null;
      if (result instanceof Output.Replied reply && inputQueue.isJournaled()) {
        inTick.get(reply.number()).replied = reply;
      }
    }
    if (anyMissed) {
      giveUpOnTheRestless();
    }
    inputQueue.answerAll(inTick, outcomes);
    inTick = List.of();
    outcomes.clear();
  }

  /** The messages that an entity took come before those that missed it. */
  private void giveUpOnTheRestless() {
    Set<@Nullable EntityId> reached = new HashSet<>();
    for (int number = 0; number < inTick.size(); number++) {
      HostInput.Message message = inTick.get(number);
      if (outcomes.get(number) != null) {
        reached.add(message.entity);
      } else {
        message.vainTicks = reached.contains(message.entity) ? 0 : message.vainTicks + 1;
        if (message.vainTicks == MAX_VAIN_TICKS) {
          outcomes.set(
              number,
              OutcomeValue.of(
                  Outcome.Status.NO_ADDRESSEE,
                  "its addressee left before its turn in %s ticks in a row"
                      .formatted(MAX_VAIN_TICKS)));
        }
      }
    }
  }

  private int[] holdersOfAddressees() {
    long[] ids = new long[inTick.size()];
    int count = 0;
    for (HostInput.Message message : inTick) {
      ids[count] = message.entityValue;
      count += message.entity == null ? 0 : 1;
    }
    return count == 0 ? new int[0] : live.shards().holdersOfAddressable(Arrays.copyOf(ids, count));
  }

  private Optional<Directory.Listing> listingOf(int ordinal) {
    return Optional.ofNullable(live.registry().find(ordinal))
        .map(entry -> live.registry().directory.find(entry.name));
  }

  private static @Nullable Outcome<Void> refusalOf(
      HostInput.Message message, Directory.@Nullable Listing to) {
    if (to == null) {
      return OutcomeValue.of(
          Outcome.Status.NO_ADDRESSEE,
          message.entity == null
              ? "there is no dimension " + Names.quote(message.dimension)
              : "there is no entity " + message.entity + " of an addressable kind in the world");
    }
    if (message.entity == null && !to.type().onMessage().containsKey(message.content.getClass())) {
      return OutcomeValue.of(Outcome.Status.NO_ADDRESSEE, to.lackOfHookFor(message.content));
    }
    return to.quarantined()
        ? OutcomeValue.of(
            Outcome.Status.QUARANTINED, "dimension " + Names.quote(to.name()) + " is in quarantine")
        : null;
  }
}

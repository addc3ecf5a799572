package dev.orrery.oracle;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The host's input to the oracle, and how each piece ended: rule 37. */
final class OracleHost {
  final Map<Integer, String> outcomes = new TreeMap<>();

  private final OracleWorld world;

  /** In the order queued. One that is to be tried again keeps its place. */
  private final List<Input.Message> queue = new ArrayList<>();

  private final Map<Input.Message, OracleDimension> routes = new LinkedHashMap<>();

  OracleHost(OracleWorld world) {
    this.world = world;
  }

  void take(Input input) {
    if (input instanceof Input.Message message) {
      queue.add(message);
    } else if (input instanceof Input.Command command) {
      String ending = world.commands.run(command.order()).text();
      outcomes.put(command.number(), ending);
    } else if (input instanceof Input.Probe probe) {
      world.commands.fail("unplanned");
      OracleCommands.Ending ending = world.commands.run(probe.order());
      world.commands.fail("unplanned");
      world.coverage.countIf(!ending.succeeded(), Feature.DRAWS_PROBED);
      outcomes.put(probe.number(), ending.text());
    }
  }

  /** Decides where each message goes, as a tick starts. */
  void route() {
    routes.clear();
    for (Input.Message message : List.copyOf(queue)) {
      OracleDimension at = addressOf(message);
      if (at == null) {
        end(message, "NO_ADDRESSEE");
      } else if (at.hasFailed()) {
        end(message, "QUARANTINED");
      } else {
        routes.put(message, at);
      }
    }
  }

  void deliver(OracleDimension at) {
    for (Input.Message message : List.copyOf(queue)) {
      if (routes.get(message) == at) {
        deliver(message, at);
      }
    }
  }

  /** Ends the messages that wait, and says whether there were any. */
  boolean stop() {
    boolean any = !queue.isEmpty();
    List.copyOf(queue).forEach(message -> end(message, "STOPPED"));
    return any;
  }

  private void deliver(Input.Message message, OracleDimension at) {
    OracleEntity entity = at.population.find(message.entity());
    if (at.hasFailed() || addressOf(message) != at) {
      world.coverage.count(
          at.hasFailed() ? Feature.MESSAGE_MEETS_FAILURE : Feature.MESSAGE_FOLLOWS);
      return;
    }
    Checkpoint before = new Checkpoint(world);
    world.coverage.startUnit();
    world.coverage.countIf(at.isAsleep(), Feature.MESSAGE_WAKES);
    int[] answer = {0};
    try {
      if (message.dimension() == null) {
        at.call(
            Hook.ENTITY_MESSAGE,
            () -> answer[0] = world.program.onEntityMessage(at, entity, message.note()));
      } else {
        at.call(Hook.MESSAGE, () -> answer[0] = world.program.onMessage(at, message.note()));
      }
      at.finishHook();
      world.coverage.endUnit("message kept");
      end(message, "DONE " + (message.isRequest() ? answer[0] : null));
    } catch (PlannedFailure e) {
      at.population.closeGaps();
      before.restore();
      world.coverage.endUnit("message undone");
      boolean isRefused = message.isRequest() && message.note().isRefusable();
      end(
          message,
          isRefused
              ? "REFUSED " + e.getMessage() + " " + message.note()
              : "FAILED " + e.getMessage());
    }
  }

  private OracleDimension addressOf(Input.Message message) {
    if (message.dimension() != null) {
      return world.dimensions.get(message.dimension());
    }
    OracleEntity entity = world.find(message.entity());
    return entity != null && Species.ADDRESSABLE.contains(entity.species()) ? entity.home : null;
  }

  private void end(Input.Message message, String ending) {
    world.coverage.count(List.of("message", ending.split(" ", 2)[0]));
    queue.remove(message);
    outcomes.put(message.number(), ending);
  }
}

package dev.orrery.cluster.internal.transport;

import dev.orrery.Commands;
import dev.orrery.FailurePolicy;
import dev.orrery.HookException;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.Residents;
import dev.orrery.cluster.internal.protocol.Envelope;
import dev.orrery.cluster.internal.protocol.Message;
import dev.orrery.cluster.internal.protocol.RemoteCall;
import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.ToClock;
import dev.orrery.cluster.internal.protocol.ToNode;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.compatibility.Furnish;
import dev.orrery.compatibility.Museum;
import dev.orrery.fuzz.Target;
import dev.orrery.internal.codec.SaveDecoder.MismatchException;
import dev.orrery.internal.dimension.Task;
import dev.orrery.internal.format.MalformedException;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.shard.ShardRequest;
import dev.orrery.internal.shard.ShardTask;
import dev.orrery.internal.snapshot.WorldSnapshot;
import dev.orrery.internal.world.HostRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Takes the input as a message between nodes, or as a frame of some. It is here to reach the link.
 */
public final class MessageTarget implements Target {
  private final Model model = Museum.model(false);
  private final MessageCodec wire = new MessageCodec((ModelDef) model);

  @Override
  public List<byte[]> examples() {
    WorldSnapshot.Serialized world;
    try (LocalSimulation simulation = LocalSimulation.start(model, 1, FailurePolicy.QUARANTINE)) {
      new Furnish(0, false).play(simulation, () -> {});
      world = ((WorldSnapshot) simulation.snapshot()).pack();
    }
    List<byte[]> examples = new ArrayList<>();
    Link link = new Link(frame -> examples.add(Target.input(1, frame)));
    link.send(
        List.of(
            wire.write(
                new Envelope(0, 1, new ToNode.Greet("north", List.of("a line"), List.of())))));
    Stream.<Message<?>>of(
            new ToNode.Handover(1, world, List.of(), 2),
            new ToShard.Ask<>(new ShardRequest.Adopt(List.of(world.dimensions().get(1).state()))),
            new ToShard.Perform(
                new ShardTask(
                    ShardTask.Phase.TICK,
                    7,
                    List.of(new ShardTask.Assignment(1, new Task.Stop(7)))),
                1,
                ToShard.Detail.TOTALS),
            new ToClock.Request(
                1,
                2,
                new RemoteCall.Forward(
                    new HostRequest.Submit<>(
                        Commands.removeDimension("east", Residents.moveTo("west"))))),
            new Reply.Value(new ShardRequest.Readings(new int[] {1, 2}, new long[] {3, 4})),
            new Reply.Failed(
                new HookException("east", 3, "onTick", new IllegalStateException("no"))))
        .forEach(
            message ->
                examples.add(Target.input(0, wire.write(new Envelope(1, 2, message)).get(0))));
    return examples;
  }

  @Override
  public boolean accepts(byte[] input) {
    byte[] content = Target.contentOf(input);
    try {
      List<List<byte[]>> parcels =
          Target.sortOf(input, 2) == 0
              ? List.of(List.of(content))
              : new Link(frame -> {}).receive(content);
      parcels.forEach(wire::read);
      return !parcels.isEmpty();
    } catch (IllegalStateException
        | IllegalArgumentException
        | MalformedException
        | MismatchException refusal) {
      // A node stops the run for these, and names the sender.
      return false;
    }
  }
}

package dev.orrery.oracle;

import dev.orrery.machine.SimulatedNetwork;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a batch of the simulator's cluster seeds must go through. */
enum ClusterMishap {
  LEADER_LOST,
  FOLLOWER_LOST,
  LEADER_LEFT,
  FOLLOWER_LEFT,
  NODE_JOINED,
  NODE_STALLED,
  LOSS_WITHOUT_A_JOURNAL,
  LOSS_WITHOUT_SAVES,
  LOST_HOST_LOSES_INPUT,
  ALL_NODES_KILLED,
  SAVE_FAILED,
  LOSS_AFTER_A_FAILED_SAVE,
  EVENT_HEARD_AGAIN,
  HASHES_OF_ONE_JVM,
  LUA;

  /** A change of the members. */
  enum Change {
    LOSS,
    JOIN,
    LEAVE
  }

  /** What the cluster is busy with. */
  enum Activity {
    START,
    TICK,
    INPUT,
    READ,
    SAVE,
    RECOVERY,
    CLOSE
  }

  /** A change that comes in the middle of an activity. */
  record During(Change change, Activity activity) {}

  /** These, each fault of the network, and each change during each activity after the start. */
  static List<Object> all() {
    List<Object> all = new ArrayList<>(List.of(values()));
    all.addAll(List.of(SimulatedNetwork.Fault.values()));
    all.addAll(List.of(SimulatedNetwork.Loss.values()));
    for (Change change : Change.values()) {
      Stream.of(Activity.values()).forEach(activity -> all.add(new During(change, activity)));
    }
    all.remove(new During(Change.LEAVE, Activity.START));
    return all;
  }
}

package dev.orrery.runtime.oracle;

/** The hooks of a random model, written once for both sides. */
record Program(Scenario scenario) {
  static final int TICK_HOOKS = 2;
  static final int ADMIT_HOOKS = 2;

  /** What a hook throws on purpose. */
  static final class PlannedFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    PlannedFailure() {
      super(Realm.PLANNED);
    }
  }

  void onCreate(Realm realm) {
    Turn turn = turn(realm, Hook.CREATE, "", 0);
    Crowd.gather(scenario, realm);
    turn.populate();
    turn.act(null, 20);
  }

  void onStart(Realm realm) {
    if (scenario.busyStart()) {
      turn(realm, Hook.START, "", 0).act(null, 8);
    }
  }

  void onStop(Realm realm) {
    turn(realm, Hook.STOP, "", 0).act(null, 8);
  }

  void onTick(Realm realm, int hook) {
    Turn turn = turn(realm, Hook.TICK, "", hook);
    turn.populate();
    if (hook == 0) {
      Crowd.stampede(scenario, realm, turn.dice);
    }
    turn.act(null, 12);
  }

  void onMessage(Realm realm, Note note) {
    turn(realm, Hook.MESSAGE, "", note.number()).act(null, 2);
  }

  void onTimer(Realm realm, Note note) {
    turn(realm, Hook.TIMER, "", note.number()).act(null, 2);
  }

  void onEntityTimer(Realm realm, Thing thing, Note note) {
    if (Crowd.isExtra(scenario, thing)) {
      return;
    }
    turn(realm, Hook.ENTITY_TIMER, " " + note.number(), thing.id()).act(thing, 2);
  }

  /** The reason to refuse, or null. */
  String admit(Realm realm, Thing traveller, String source, int hook) {
    if (Crowd.isExtra(scenario, traveller)) {
      return traveller.id() % 50 == 1 ? "too many" : null;
    }
    Turn turn = turn(realm, Hook.ADMIT, " " + hook + " from " + source, traveller.id());
    turn.note(Observation.of(traveller));
    turn.note(realm.find(traveller.id()) != null);
    turn.act(null, 1);
    return turn.dice.oneIn(7) ? "no room " + turn.dice.below(100) : null;
  }

  void onArrival(Realm realm, Thing thing, String source) {
    if (Crowd.isExtra(scenario, thing)) {
      return;
    }
    Turn turn = turn(realm, Hook.ARRIVAL, " from " + source, thing.id());
    turn.note(Observation.of(thing));
    turn.act(thing, 2);
  }

  /** The reason is null where Orrery words it. */
  void onReturn(Realm realm, Thing thing, String destination, String cause, String reason) {
    if (Crowd.isExtra(scenario, thing)) {
      return;
    }
    String detail = " from " + destination + " " + cause + " " + reason;
    Turn turn = turn(realm, Hook.RETURN, detail, thing.id());
    turn.note(Observation.of(thing));
    turn.act(thing, 2);
  }

  private Turn turn(Realm realm, Hook hook, String detail, long subject) {
    String call = hook + detail;
    Dice dice =
        new Dice(scenario.seed(), realm.name().hashCode(), realm.tick(), call.hashCode(), subject);
    Turn turn = new Turn(scenario, realm, dice, hook);
    turn.note(call + " for " + subject + " among " + realm.count(Selector.EVERYTHING));
    return turn;
  }
}

package dev.orrery.oracle;

/** The hooks of a random model, written once for both sides. */
record Program(Scenario scenario) {
  static final int TICK_HOOKS = 2;
  static final int ADMIT_HOOKS = 2;

  static final String PLAIN = "plain";

  /** The type that takes a creation value. */
  static final String FOUNDED = "founded";

  static String typeFor(Note creation) {
    return creation == null ? PLAIN : FOUNDED;
  }

  /** Whether that type has a hook for the command's outcome. */
  static boolean hearsOf(String type, Order order) {
    return type.equals(PLAIN) || order.sort() == Order.Sort.SCRIPT;
  }

  Answer script(Cosmos cosmos, Order order) {
    Script script = new Script(scenario, cosmos, order);
    if (order.equals(Order.FALSE_ALARM)) {
      throw script.failAfter(Order.UPSET);
    }
    return script.run();
  }

  /** The subject is null in a visit. */
  Answer work(Realm realm, Thing subject, Order order) {
    Turn turn = turn(realm, Hook.WORK, " " + order.entity(), order.key());
    if (order.equals(Order.RELAY)) {
      realm.submit(Order.script(turn.dice));
    } else if (order.equals(Order.DRILL) || order.equals(Order.UPSET)) {
      Crowd.drill(scenario, realm, turn.dice, order.equals(Order.UPSET));
    } else {
      turn.act(subject, 14);
    }
    return new Answer(turn.pickId(), turn.journal.digest());
  }

  void onOutcome(Realm realm, Order order, String ending) {
    turn(realm, Hook.OUTCOME, " " + ending, order.key()).act(null, 3);
  }

  void onJob(Realm realm, Chore chore, String ending) {
    turn(realm, Hook.JOB, " " + ending, chore.key()).act(null, 3);
  }

  /** Gives the answer, in case the message is a request. */
  int onEntityMessage(Realm realm, Thing thing, Note note) {
    return answer(
        turn(realm, Hook.ENTITY_MESSAGE, " " + note.number(), thing.id()), thing, note, 3);
  }

  void onFounding(Realm realm, Note creation) {
    turn(realm, Hook.CREATE, " with a value", creation.number()).act(null, 4);
  }

  void onCreate(Realm realm) {
    Turn turn = turn(realm, Hook.CREATE, "", 0);
    Crowd.gather(scenario, realm);
    // Some start all but empty, so that they can be removed with no residents.
    if (realm.tick() == 0 || turn.dice.oneIn(2)) {
      turn.populate();
      turn.act(null, 20);
    }
  }

  void onStart(Realm realm) {
    if (scenario.busyStart()) {
      turn(realm, Hook.START, "", 0).act(null, 8);
    }
  }

  void onStop(Realm realm) {
    turn(realm, Hook.STOP, "", 0).act(null, 16);
  }

  void onTick(Realm realm, int hook) {
    Turn turn = turn(realm, Hook.TICK, "", hook);
    turn.populate();
    if (hook == 0) {
      Crowd.stampede(scenario, realm, turn.dice);
    }
    turn.act(null, 12);
  }

  /** Gives the answer, in case the message is a request. */
  int onMessage(Realm realm, Note note) {
    return answer(turn(realm, Hook.MESSAGE, "", note.number()), null, note, 2);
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
    Holder shared = realm.commons().values();
    // Or hardly any dimension could move all its residents out.
    boolean open = (boolean) shared.get(Column.COMMANDED) && (boolean) shared.get(Column.FLAG);
    return !open && turn.dice.oneIn(7) ? "no room " + turn.dice.below(100) : null;
  }

  void onArrival(Realm realm, Thing thing, String source) {
    if (Crowd.isExtra(scenario, thing)) {
      return;
    }
    Turn turn = turn(realm, Hook.ARRIVAL, " from " + source, thing.id());
    turn.note(Observation.of(thing));
    turn.act(thing, 2);
  }

  void onReturn(Realm realm, Thing thing, String destination, String refusal) {
    if (Crowd.isExtra(scenario, thing)) {
      return;
    }
    String detail = " from " + destination + " " + refusal;
    Turn turn = turn(realm, Hook.RETURN, detail, thing.id());
    turn.note(Observation.of(thing));
    turn.act(thing, 2);
  }

  void onEnd(Realm realm, Thing thing, boolean withDimension) {
    Turn turn = turn(realm, Hook.END, " " + withDimension, thing.id());
    turn.note(Observation.of(thing));
    turn.act(null, 2);
  }

  private static int answer(Turn turn, Thing subject, Note note, int usualSteps) {
    turn.act(subject, note.isDemanding() ? 20 : usualSteps);
    if (note.isDemanding() && !turn.dice.oneIn(3)) {
      throw new PlannedFailure(turn.journal);
    }
    return turn.journal.digest();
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

package dev.orrery.oracle;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** A dimension, as the program sees it on either side. */
interface Realm {
  /** Stands for any reason of quarantine that names the program's own exception. */
  String PLANNED = "planned failure";

  String name();

  String type();

  long tick();

  Commons commons();

  List<String> dimensionNames();

  Holder variables();

  Terrain terrain();

  /** Null if the dimension is well. */
  String quarantine();

  boolean isQuarantined(String dimension);

  int count(Selector selector);

  /** Null if it is not here. */
  Thing find(long id);

  Thing spawn(Species species);

  void forEach(Selector selector, Consumer<Thing> body);

  /** A slice loop that reads one primitive column. */
  void readSlices(Selector selector, Column column, BiConsumer<Thing, Object> body);

  /** A slice loop that replaces one primitive column with what the body returns. */
  void writeSlices(Selector selector, Column column, BiFunction<Thing, Object, Object> body);

  void send(String dimension, Note note);

  void submit(Order order);

  void emit(Note note);

  /** Adds a draw from a random stream to {@link Column#DRAWS}. */
  void stir();

  long setTimer(int delay, Note note);

  boolean cancelTimer(long id);

  /** With 0 ticks it names none. It gives the job's id. */
  long startJob(int dueTicks, Chore chore, boolean isAnonymous);

  boolean cancelJob(long id);

  int pendingJobs();

  void sleep();

  boolean isAsleep();

  /** A parallel loop, whose body may touch nothing but the entity that it is given. */
  void inParallel(Selector selector, Consumer<Thing> body);
}

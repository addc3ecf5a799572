package dev.orrery.oracle;

import dev.orrery.BooleanField;
import dev.orrery.Dimension;
import dev.orrery.DimensionView;
import dev.orrery.DoubleField;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Field;
import dev.orrery.FloatField;
import dev.orrery.IntField;
import dev.orrery.JobId;
import dev.orrery.LongField;
import dev.orrery.Slice;
import dev.orrery.TimerId;
import java.lang.reflect.Array;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** Orrery's dimension, behind the program's interface. Outside a hook it can only be read. */
record RealDimension(DimensionView view, Scenario scenario) implements Realm {
  @Override
  public String name() {
    return view.name();
  }

  @Override
  public String type() {
    return view.type();
  }

  @Override
  public Commons commons() {
    return new RealCommons(view);
  }

  @Override
  public List<String> dimensionNames() {
    return live().dimensionNames();
  }

  @Override
  public long tick() {
    return view.tick();
  }

  @Override
  public Holder variables() {
    return new RealFields(view.variables());
  }

  @Override
  public Terrain terrain() {
    return new RealTerrain(view);
  }

  @Override
  public String quarantine() {
    return view.quarantineReason().map(why -> why.contains(PLANNED) ? PLANNED : why).orElse(null);
  }

  @Override
  public boolean isQuarantined(String dimension) {
    return live().isQuarantined(dimension);
  }

  @Override
  public int count(Selector selector) {
    return view.count(RealModel.query(selector));
  }

  @Override
  public Thing find(long id) {
    return view.find(new EntityId(id)).map(RealEntity::new).orElse(null);
  }

  @Override
  public Thing spawn(Species species) {
    return new RealEntity(live().spawn(RealModel.kind(species)));
  }

  @Override
  public void forEach(Selector selector, Consumer<Thing> body) {
    for (Entity entity : view.all(RealModel.query(selector))) {
      body.accept(new RealEntity(entity));
    }
  }

  @Override
  public void readSlices(Selector selector, Column column, BiConsumer<Thing, Object> body) {
    live()
        .forEachSlice(
            RealModel.query(selector),
            slice -> {
              Object array = array(slice, column, false);
              for (int i = slice.start(); i < slice.end(); i++) {
                body.accept(new RealEntity(slice.entity(i)), Array.get(array, i));
              }
            });
  }

  @Override
  public void writeSlices(
      Selector selector, Column column, BiFunction<Thing, Object, Object> body) {
    live()
        .forEachSlice(
            RealModel.query(selector),
            slice -> {
              Object array = array(slice, column, true);
              for (int i = slice.start(); i < slice.end(); i++) {
                Array.set(
                    array, i, body.apply(new RealEntity(slice.entity(i)), Array.get(array, i)));
              }
            });
  }

  @Override
  public void send(String dimension, Note note) {
    live().send(dimension, new RealModel.Mail(note));
  }

  @Override
  public void submit(Order order) {
    live().submit(RealOrders.command(scenario, order));
  }

  @Override
  public void emit(Note note) {
    live().emit(new RealModel.News(note));
  }

  @Override
  public void stir() {
    variables().add(Column.DRAWS, Extras.stir(live()));
  }

  @Override
  public long setTimer(int delay, Note note) {
    return live().setTimer(delay, new RealModel.Alarm(note)).value();
  }

  @Override
  public boolean cancelTimer(long id) {
    return live().cancelTimer(new TimerId(id));
  }

  @Override
  public long startJob(int dueTicks, Chore chore, boolean isAnonymous) {
    return RealJobs.start(live(), scenario, dueTicks, chore, isAnonymous);
  }

  @Override
  public boolean cancelJob(long id) {
    return live().cancelJob(new JobId(id));
  }

  @Override
  public int pendingJobs() {
    return view.pendingJobs();
  }

  @Override
  public void sleep() {
    live().sleep();
  }

  @Override
  public boolean isAsleep() {
    return view.isAsleep();
  }

  @Override
  public void inParallel(Selector selector, Consumer<Thing> body) {
    live()
        .inParallel(
            RealModel.query(selector),
            (part, entities) -> entities.forEach(entity -> body.accept(new RealEntity(entity))));
  }

  private Dimension live() {
    return (Dimension) view;
  }

  private static Object array(Slice slice, Column column, boolean write) {
    Field field = RealModel.field(column);
    return switch (column) {
      case FLAG -> write ? slice.write((BooleanField) field) : slice.read((BooleanField) field);
      case INT -> write ? slice.write((IntField) field) : slice.read((IntField) field);
      case LONG -> write ? slice.write((LongField) field) : slice.read((LongField) field);
      case FLOAT -> write ? slice.write((FloatField) field) : slice.read((FloatField) field);
      default -> write ? slice.write((DoubleField) field) : slice.read((DoubleField) field);
    };
  }
}

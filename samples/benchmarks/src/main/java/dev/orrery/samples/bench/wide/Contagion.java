package dev.orrery.samples.bench.wide;

import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.Kind;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.space.Contacts;
import dev.orrery.space.Network;
import dev.orrery.space.Space;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A tick of an illness that spreads over a random network, with about eight contacts each. */
final class Contagion implements Workload {
  private static final int DAYS_ILL = 3;
  private static final int EDGES_EACH = 4;
  private static final Network CONTACTS = Space.network("contacts");
  private static final IntField DAYS_LEFT = Field.ofInt("days left");
  private static final IntField EXPOSURE = Field.ofInt("exposure");
  private static final Kind PERSON = Kind.of("person", CONTACTS, DAYS_LEFT, EXPOSURE);

  private final int[][] contactsOf;
  private final int[] daysLeft;
  private final int[] exposure;
  private final LocalSimulation world;

  Contagion(int people) {
    List<Set<Integer>> sets =
        Stream.<Set<Integer>>generate(LinkedHashSet::new).limit(people).toList();
    SplittableRandom random = new SplittableRandom(1);
    for (int edge = 0; edge < EDGES_EACH * people; edge++) {
      int one = random.nextInt(people);
      int other = (one + random.nextInt(1, people)) % people;
      sets.get(one).add(other);
      sets.get(other).add(one);
    }
    contactsOf =
        sets.stream().map(set -> set.stream().mapToInt(i -> i).toArray()).toArray(int[][]::new);
    daysLeft = IntStream.range(0, people).map(i -> i % 3 == 0 ? DAYS_ILL : 0).toArray();
    exposure = new int[people];
    world =
        LocalSimulation.start(
            Model.builder()
                .kinds(PERSON)
                .dimension("town", d -> d.onCreate(this::populate).onTick(Contagion::spread))
                .build());
  }

  private void populate(Dimension dim) {
    List<Entity> people = new ArrayList<>();
    for (int i = 0; i < daysLeft.length; i++) {
      Entity person = dim.spawn(PERSON);
      person.set(DAYS_LEFT, daysLeft[i]);
      people.add(person);
      for (int other : contactsOf[i]) {
        if (other < i) {
          CONTACTS.connect(person, people.get(other));
        }
      }
    }
  }

  private static void spread(Dimension dim) {
    Contacts contacts = CONTACTS.search(dim, PERSON);
    for (Entity person : dim.all(PERSON)) {
      int ill = 0;
      for (Entity other : contacts.of(person)) {
        ill += Math.min(other.get(DAYS_LEFT), 1);
      }
      person.set(EXPOSURE, ill);
    }
    for (Entity person : dim.all(PERSON)) {
      person.set(DAYS_LEFT, rule(person.get(DAYS_LEFT), person.get(EXPOSURE)));
    }
  }

  private static int rule(int days, int illContacts) {
    return days > 0 ? days - 1 : illContacts >= 3 ? DAYS_ILL : 0;
  }

  @Override
  public void ours() {
    world.step();
  }

  @Override
  public void plain() {
    for (int i = 0; i < daysLeft.length; i++) {
      int ill = 0;
      for (int other : contactsOf[i]) {
        ill += Math.min(daysLeft[other], 1);
      }
      exposure[i] = ill;
    }
    Arrays.setAll(daysLeft, i -> rule(daysLeft[i], exposure[i]));
  }

  @Override
  public double ourResult() {
    return world.read(
        view -> view.dimension("town").all(PERSON).stream().mapToInt(p -> p.get(DAYS_LEFT)).sum());
  }

  @Override
  public double plainResult() {
    return Arrays.stream(daysLeft).sum();
  }

  @Override
  public void close() {
    world.close();
  }
}

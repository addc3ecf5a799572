package dev.orrery.samples;

import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.Parameter;
import dev.orrery.Query;
import dev.orrery.RandomStream;
import dev.orrery.Snapshot;
import dev.orrery.ValueField;
import dev.orrery.Weights;
import dev.orrery.runtime.Sweep;
import dev.orrery.space.Contacts;
import dev.orrery.space.ContinuousSpace;
import dev.orrery.space.Neighbours;
import dev.orrery.space.Network;
import dev.orrery.space.Space;
import java.util.ArrayList;
import java.util.List;

/**
 * A disease spreads through streets and households, and travellers carry it from city to city. A
 * tick is a day. The rates are made up, and describe no real disease.
 */
public final class Epidemic {
  /** What is done about it. */
  public enum Intervention {
    NONE,
    TRAVEL_BAN,
    DISTANCING,
    VACCINATION
  }

  public static final Parameter<Intervention> INTERVENTION =
      Parameter.ofEnum("intervention", Intervention.NONE);

  /** How many live in each city. */
  public static final Parameter<Integer> PEOPLE = Parameter.ofInt("people", 2000, 0, 100_000_000);

  /** The chance that one day's contact passes it on. */
  public static final Parameter<Double> CONTAGION = Parameter.ofDouble("contagion", 0.06, 0, 1);

  /** The chance that someone sets out on a given day. */
  public static final Parameter<Double> TRAVEL = Parameter.ofDouble("travel", 0.001, 0, 1);

  static final ContinuousSpace STREETS = Space.continuous("streets", 100, 100).wrapping();
  static final Network HOUSEHOLDS = Space.network("households");
  static final ValueField<String> HOME = Field.ofValue("home", String.class, "");
  static final Kind SUSCEPTIBLE = Kind.of("susceptible", STREETS, HOUSEHOLDS, HOME);
  static final Kind INFECTIOUS = Kind.of("infectious", STREETS, HOUSEHOLDS, HOME);
  static final Kind RECOVERED = Kind.of("recovered", STREETS, HOUSEHOLDS, HOME);
  static final Kind VACCINATED = Kind.of("vaccinated", STREETS, HOUSEHOLDS, HOME);

  private static final List<String> CITIES =
      List.of("harbour", "capital", "north", "east", "south", "west");
  private static final Weights DESTINATIONS = Weights.of(2, 4, 1, 1, 1, 1);
  private static final int FIRST_CASES = 8;
  private static final double REACH = 2;

  record Recover() {}

  record GoHome() {}

  public static final Model MODEL =
      Model.builder()
          .kinds(SUSCEPTIBLE, INFECTIOUS, RECOVERED, VACCINATED)
          .parameters(INTERVENTION, PEOPLE, CONTAGION, TRAVEL)
          .dimensionType(
              "city",
              d ->
                  d.onCreate(Epidemic::populate)
                      .onTick("spread", Epidemic::spread)
                      .onTick("vaccinate", Epidemic::vaccinate)
                      .onTick("roam", Epidemic::roam)
                      .figure("infectious", city -> city.count(INFECTIOUS)))
          .with(model -> CITIES.forEach(name -> model.dimension(name, "city")))
          .onEntityTimer(Recover.class, (city, person, timer) -> person.changeKind(RECOVERED))
          .onEntityTimer(GoHome.class, (city, person, timer) -> person.teleportTo(person.get(HOME)))
          .figure("infectious", world -> world.count(INFECTIOUS))
          .figure("cases", world -> world.count(INFECTIOUS) + world.count(RECOVERED))
          .build();

  private Epidemic() {}

  /** Forks a world into each intervention, and runs them for some more days. */
  public static Sweep interventions(Snapshot outbreak, long days) {
    return Sweep.of(outbreak).vary(INTERVENTION, List.of(Intervention.values())).ticks(days);
  }

  private static void populate(Dimension city) {
    int people = city.parameter(PEOPLE);
    double side = Math.sqrt(5.0 * Math.max(people, 1));
    STREETS.resize(city, side, side);
    RandomStream random = city.random("people");
    List<Entity> household = new ArrayList<>();
    for (int i = 0; i < people; i++) {
      Entity person = city.spawn(SUSCEPTIBLE);
      person.set(HOME, city.name());
      STREETS.moveToRandom(person, random);
      if (random.chance(0.4)) {
        household.clear();
      }
      household.forEach(relative -> HOUSEHOLDS.connect(person, relative));
      household.add(person);
    }
    if (city.name().equals(CITIES.get(0))) {
      city.shuffled(SUSCEPTIBLE, random).stream()
          .limit(FIRST_CASES)
          .forEach(person -> infect(person, random));
    }
  }

  private static void spread(Dimension city) {
    RandomStream random = city.random("contagion");
    double contagion = city.parameter(CONTAGION);
    double reach = city.parameter(INTERVENTION) == Intervention.DISTANCING ? REACH / 2 : REACH;
    Neighbours passersBy = STREETS.search(city, SUSCEPTIBLE);
    Contacts relatives = HOUSEHOLDS.search(city, SUSCEPTIBLE);
    for (Entity sick : city.all(INFECTIOUS)) {
      expose(passersBy.within(sick, reach), contagion, random);
      expose(relatives.of(sick), contagion, random);
    }
  }

  private static void expose(List<Entity> people, double contagion, RandomStream random) {
    for (Entity person : people) {
      if (random.chance(contagion)) {
        infect(person, random);
      }
    }
  }

  private static void infect(Entity person, RandomStream random) {
    person.changeKind(INFECTIOUS);
    person.setTimer(1 + Math.round(random.gamma(4, 2)), new Recover());
  }

  private static void vaccinate(Dimension city) {
    if (city.parameter(INTERVENTION) == Intervention.VACCINATION) {
      city.shuffled(SUSCEPTIBLE, city.random("vaccine")).stream()
          .limit(city.parameter(PEOPLE) / 100)
          .forEach(person -> person.changeKind(VACCINATED));
    }
  }

  private static void roam(Dimension city) {
    RandomStream random = city.random("roaming");
    double travel =
        city.parameter(INTERVENTION) == Intervention.TRAVEL_BAN ? 0 : city.parameter(TRAVEL);
    for (Entity person : city.all(Query.EVERYTHING)) {
      STREETS.moveBy(person, random.gaussian(0, 2), random.gaussian(0, 2));
      if (random.chance(travel) && person.get(HOME).equals(city.name())) {
        String destination = CITIES.get(random.weighted(DESTINATIONS));
        if (!destination.equals(city.name())) {
          person.setTimer(1 + random.poisson(3), new GoHome());
          person.teleportTo(destination);
        }
      }
    }
  }
}

package dev.orrery.compatibility;

import static dev.orrery.compatibility.Museum.BITS;
import static dev.orrery.compatibility.Museum.COUNT;
import static dev.orrery.compatibility.Museum.DEEDS;
import static dev.orrery.compatibility.Museum.DIARY;
import static dev.orrery.compatibility.Museum.DOUBLES;
import static dev.orrery.compatibility.Museum.FLAG;
import static dev.orrery.compatibility.Museum.FLOATS;
import static dev.orrery.compatibility.Museum.FRIEND;
import static dev.orrery.compatibility.Museum.FRIENDS;
import static dev.orrery.compatibility.Museum.HERO;
import static dev.orrery.compatibility.Museum.NOTES;
import static dev.orrery.compatibility.Museum.ODD;
import static dev.orrery.compatibility.Museum.OFFLINE;
import static dev.orrery.compatibility.Museum.PAINT;
import static dev.orrery.compatibility.Museum.PEBBLE;
import static dev.orrery.compatibility.Museum.PRECISE;
import static dev.orrery.compatibility.Museum.REAL;
import static dev.orrery.compatibility.Museum.REGION;
import static dev.orrery.compatibility.Museum.ROADS;
import static dev.orrery.compatibility.Museum.ROLES;
import static dev.orrery.compatibility.Museum.SPEED;
import static dev.orrery.compatibility.Museum.SUNDRY;
import static dev.orrery.compatibility.Museum.TALLY;
import static dev.orrery.compatibility.Museum.TASTE;
import static dev.orrery.compatibility.Museum.WEB;
import static dev.orrery.compatibility.Museum.WHOLE_LAYERS;
import static dev.orrery.compatibility.Museum.YARD;

import dev.orrery.Box;
import dev.orrery.Command;
import dev.orrery.Commands;
import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.EntityTree;
import dev.orrery.JobId;
import dev.orrery.Refusal;
import dev.orrery.Region;
import dev.orrery.Residents;
import dev.orrery.Stepper;
import dev.orrery.ValueList;
import dev.orrery.World;
import dev.orrery.game.PlayerLists;
import dev.orrery.game.Schedule;
import dev.orrery.game.SpawnPoint;
import dev.orrery.game.TimeOfDay;
import dev.orrery.game.Weather;
import dev.orrery.game.WorldBorder;
import dev.orrery.lua.LuaCommand;
import dev.orrery.lua.LuaMessage;
import dev.orrery.lua.LuaValue;
import java.util.BitSet;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;

/** Fills the {@link Museum}, and like that must never change. */
public record Furnish(int pebbles, boolean withLua) implements Command<Void> {
  private static final EntityId HERO_ID = new EntityId(1);
  private static final EntityId TRAVELLER_ID = new EntityId(2);
  private static final EntityId SLEEPER_ID = new EntityId(3);

  /** Takes a new world through some of each input. {@code save} is called twice on the way. */
  public void play(Stepper world, Runnable save) {
    world.execute(this);
    world.send("ruin", new Museum.Explode());
    world.step(2);
    world.execute(new Postscript("west"));
    save.run();
    for (int round = 0; round < 2; round++) {
      world.submit(Commands.removeTeam("no such team"));
      world.send(HERO_ID, new Museum.Note("for the hero"));
      world.send("west", new Museum.Note("for the hall"));
      if (withLua && round == 1) {
        world.send("den", new LuaMessage("spin", LuaValue.NIL));
      }
      world.step(2);
      world.execute(new Postscript("east"));
      if (round == 0) {
        save.run();
      }
    }
  }

  @Override
  public Void run(World world) {
    world.run(new Hall("east", pebbles));
    world.teleport(TRAVELLER_ID, "west");
    world.addDimension("annex", "annex", new Museum.Note("founded"));
    world.shared().get(NOTES).add(new Museum.Note(ODD));
    world.setParameter(TASTE, Museum.Colour.BLUE);
    world.scores("gold").set("bob", Long.MAX_VALUE);
    world.addTeam("reds");
    world.joinTeam("reds", "ann");
    EntityTree tree = world.takeOut(SLEEPER_ID);
    world.storage(OFFLINE).put("sleeper", tree);
    if (withLua) {
      world.addDimension("den", "den");
      world.setTimer(40, new LuaCommand("greet", LuaValue.of(List.of(1, "two"))));
    }
    readyMade(tree).forEach(command -> world.setTimer(30, command));
    ofGames().forEach(world::run);
    ofGames().forEach(command -> world.setRepeatingTimer(35, 20, command));
    return null;
  }

  private static List<Command<?>> readyMade(EntityTree tree) {
    return List.of(
        Commands.set(TALLY, 3),
        Commands.put(DEEDS, "key", "value"),
        Commands.remove(DEEDS, "mill"),
        Commands.addObjective("new"),
        Commands.removeObjective("new"),
        Commands.addScore("gold", "cy", 2),
        Commands.setScore("gold", "di", 3),
        Commands.resetScore("gold", "ann"),
        Commands.addTeam("blues"),
        Commands.joinTeam("blues", "bob"),
        Commands.leaveTeam("ann"),
        Commands.removeTeam("reds"),
        Commands.addDimension("wing", "hall"),
        Commands.removeDimension("wing", Residents.none()),
        Commands.removeDimension("annex", Residents.discard()),
        Commands.endQuarantine("ruin"),
        Commands.putBack(tree, "ruin"),
        Commands.removeDimension("ruin", Residents.moveTo("west")),
        Commands.teleport(HERO_ID, "west"),
        Commands.takeOut(TRAVELLER_ID));
  }

  private static List<Command<?>> ofGames() {
    return List.of(
        new TimeOfDay.SetDayLength(100),
        new TimeOfDay.SetTimeOfDay(7),
        new TimeOfDay.AddTimeOfDay(150),
        new TimeOfDay.FreezeTimeOfDay(false),
        new Weather.SetWeather(Weather.Sky.RAIN, 9),
        new WorldBorder.ResizeBorder(50, 20),
        new WorldBorder.CenterBorder(1, 2),
        new SpawnPoint.SetSpawnPoint(new SpawnPoint("east", 1, 2, 3)),
        SPEED.set(4),
        new PlayerLists.UseAllowList(true),
        new PlayerLists.SetAllowed("ann", true),
        new PlayerLists.SetOperator("bob", true),
        new PlayerLists.BanPlayer("eve", "rude", 15),
        new PlayerLists.PardonPlayer("cy"),
        new Schedule.ScheduleCommand(
            "pay", Schedule.When.after(12).thenEvery(3), Commands.addScore("gold", "ann", 5)),
        new Schedule.CancelScheduled("rent"));
  }

  /** Leaves a command waiting. */
  record Postscript(String dimension) implements Command.InDimension<Void> {
    @Override
    public Void runIn(Dimension at) {
      at.submit(Commands.addScore("gold", dimension, 1));
      return null;
    }
  }

  record Hall(String dimension, int pebbles) implements Command.InDimension<Void> {
    @Override
    public Void runIn(Dimension at) {
      Entity hero = at.spawn(HERO);
      at.spawn(PEBBLE).set(FRIEND, hero);
      Entity sleeper = at.spawn(PEBBLE);
      Entity pet = at.spawn(PEBBLE);
      pet.attachTo(sleeper);
      pet.setTimer(9, new Museum.Note("feed"));
      sleeper.set(FRIEND, pet);
      Entity squire = at.spawn(HERO);
      Entity doomed = at.spawn(PEBBLE);
      squire.attachTo(hero);
      at.spawn(PEBBLE).attachTo(hero);
      at.spawn(PEBBLE).attachTo(squire);
      hero.get(FRIENDS).addAll(List.of(squire, doomed, hero));
      hero.get(ROLES).put(ODD, squire);
      doomed.remove();
      IntStream.range(0, pebbles).forEach(pebble -> at.spawn(PEBBLE));
      YARD.moveTo(hero, 1, 2);
      WEB.connect(hero, squire, 0.5);
      ROADS.connect(squire, hero);
      at.variables().set(FRIEND, squire);
      at.storage(DIARY).put("monday", new Museum.Note(ODD));
      at.storage(DEEDS).put("mill", "ann");
      WHOLE_LAYERS.forEach(layer -> at.layer(layer).set(2, 3, -100));
      at.layer(FLOATS).set(2, 1, 2, 0.125);
      at.layer(DOUBLES).set(1, 1, Double.NEGATIVE_INFINITY);
      at.setTimer(40, new Museum.Note("dawn"));
      equip(hero, at.startJob(45, new Museum.Errand(10)));
      return null;
    }

    private static void equip(Entity hero, JobId job) {
      Museum.Note twice = new Museum.Note("twice");
      hero.set(FLAG, true);
      hero.set(COUNT, Integer.MIN_VALUE);
      hero.set(REAL, 0.1f);
      hero.set(PRECISE, Double.NaN);
      hero.set(
          SUNDRY,
          new Museum.Sundry(
              (byte) -128,
              (short) -300,
              'ß',
              -7,
              Long.MIN_VALUE,
              1e-40f,
              -0.0,
              true,
              new UUID(1, -2),
              Museum.Colour.BLUE,
              new Museum.Pair(new Museum.Dot(), null),
              ValueList.of(twice, twice),
              hero.id(),
              hero.setTimer(50, twice),
              job,
              new Refusal("north", Refusal.Cause.MISSING, "gone")));
      hero.set(REGION, Region.of(Box.at(-1, 4, 2, 2), new short[] {1, -2, 3, 400}));
      hero.set(BITS, BitSet.valueOf(new byte[] {1, -1, 3}));
      hero.get(PAINT).put(Museum.Colour.BLUE, 2);
      hero.get(PAINT).put(Museum.Colour.RED, 1);
    }
  }
}

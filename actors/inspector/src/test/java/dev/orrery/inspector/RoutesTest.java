package dev.orrery.inspector;

import static dev.orrery.inspector.Watched.N;
import static dev.orrery.inspector.Watched.WALKER;
import static dev.orrery.inspector.Watched.encode;
import static dev.orrery.inspector.Watched.idle;
import static dev.orrery.inspector.Watched.model;
import static dev.orrery.inspector.Watched.settings;
import static dev.orrery.inspector.Watched.spawn;
import static dev.orrery.inspector.Watched.waitAt;
import static dev.orrery.inspector.Watched.work;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.orrery.Box;
import dev.orrery.Commands;
import dev.orrery.Dimension;
import dev.orrery.DoubleField;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Field;
import dev.orrery.IntLayer;
import dev.orrery.Kind;
import dev.orrery.Layer;
import dev.orrery.ListField;
import dev.orrery.LongField;
import dev.orrery.MapField;
import dev.orrery.Model;
import dev.orrery.RefField;
import dev.orrery.Storage;
import dev.orrery.ValueField;
import dev.orrery.ValueList;
import dev.orrery.ValueMap;
import dev.orrery.runtime.Simulation;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutesTest {
  enum Mood {
    GLAD
  }

  record Note(String text, Mood mood, EntityId about, ValueList<Integer> marks) {}

  private static final DoubleField X = Field.ofDouble("x");
  private static final LongField BIG = Field.ofLong("big", Long.MAX_VALUE);
  private static final RefField FRIEND = Field.ofRef("friend");
  private static final ValueField<Note> NOTE = Field.ofValue("note", Note.class);
  private static final ListField<String> WORDS = Field.ofList("words", String.class);
  private static final MapField<String, Entity> KIN = Field.ofRefMap("kin", String.class);
  private static final Kind SAGE = Kind.of("sage", X, BIG, FRIEND, NOTE, WORDS, KIN);
  private static final Storage<String> SIGNS = Storage.of("signs", String.class);

  private static Model school(Consumer<Dimension> create) {
    return model()
        .kinds(SAGE)
        .shared(N)
        .sharedStorage(SIGNS)
        .objectives("marks")
        .dimension("école 1", d -> d.variables(X).onCreate(create))
        .build();
  }

  private static final String SCHOOL = encode("école 1");

  @Test
  void worldHasItsDimensionsAndSharedState() {
    try (Watched world = new Watched(school(dim -> spawn(dim, 2)))) {
      Stream.of(
              Commands.set(N, 7), Commands.put(SIGNS, "door", "open"),
              Commands.setScore("marks", "low", 1), Commands.setScore("marks", "high", 9),
              Commands.addTeam("red"), Commands.joinTeam("red", "low"))
          .forEach(world.simulation::execute);
      world.simulation.step(4);

      assertThat(world.json("/api/world"))
          .isEqualTo(
              "{'tick':4,'status':'paused','entities':2,'dimensionCount':1,'dimensions':[{'name':'école"
                  + " 1','type':'école"
                  + " 1','entities':2,'pendingJobs':0,'asleep':false,'quarantine':null}],'shared':{'values':{'n':7},'storages':{'signs':{'size':1,'entries':{'door':'open'}}},'scores':{'marks':{'holders':2,'top':[{'holder':'high','score':9},{'holder':'low','score':1}]}}}}");
      assertThat(world.json("/api/scores?limit=1"))
          .isEqualTo(
              "{'tick':4,'objectives':{'marks':{'holders':2,'top':[{'holder':'high','score':9}]}},'teams':{'red':{'size':1,'members':['low']}}}");
      assertThat(world.json("/api/dimension?name=" + SCHOOL))
          .contains("'kinds':{'walker':2},'variables':{'x':0.0}");

      world.simulation.execute(Commands.set(N, 8));
      assertThat(world.json("/api/world")).contains("'values':{'n':8}");
    }
  }

  @Test
  void entityHasEverySortOfField() {
    Model model =
        school(
            dim -> {
              Entity walker = dim.spawn(WALKER);
              Entity sage = dim.spawn(SAGE);
              sage.attachTo(walker);
              sage.set(X, Double.NaN);
              sage.set(FRIEND, walker);
              sage.set(NOTE, new Note("hi", Mood.GLAD, walker.id(), ValueList.of(1, 2)));
              sage.get(WORDS).add("one");
              sage.get(KIN).put("aunt", walker);
            });
    try (Watched world = new Watched(model)) {
      assertThat(world.json("/api/entity?id=0:2"))
          .isEqualTo(
              "{'tick':0,'dimension':'école"
                  + " 1','id':'0:2','kind':'sage','mount':'0:1','fields':{'x':'NaN','big':9223372036854775807,'friend':'0:1','note':{'@type':'Note','text':'hi','mood':'GLAD','about':'0:1','marks':[1,2]},'words':['one'],'kin':[['aunt','0:1']]}}");
    }
  }

  record Offer(ValueMap<String, BigDecimal> prices, Instant since, Duration lasts) {}

  @Test
  void recordShowsItsMapsDecimalsAndTimes() {
    BigDecimal huge = new BigDecimal(BigInteger.ONE.shiftLeft(50_000_000));
    ValueMap<String, BigDecimal> prices = ValueMap.of("b", huge, "a", new BigDecimal("1.50"));
    Field offer =
        Field.ofValue("offer", Offer.class, new Offer(prices, Instant.EPOCH, Duration.ofHours(1)));
    Kind stall = Kind.of("stall", offer);
    Model model =
        model().kinds(stall).dimension("fair", d -> d.onCreate(dim -> dim.spawn(stall))).build();
    try (Watched world = new Watched(model)) {
      assertThat(world.json("/api/entity?id=0:1"))
          .contains(
              "'prices':[['a','1.50'],['b',{'@more':1}]],'since':'1970-01-01T00:00:00Z','lasts':'PT1H'");
    }
  }

  @Test
  void pagesGiveEachEntityOnceHoweverLargeItsValues() {
    Model model =
        school(
            dim -> {
              spawn(dim, 1_500);
              for (int i = 0; i < 100; i++) {
                dim.spawn(SAGE).get(WORDS).addAll(Collections.nCopies(1_000, "long".repeat(1_000)));
              }
            });
    try (Watched world = new Watched(model)) {
      List<String> ids = new ArrayList<>();
      String page = "";
      for (String next = "0";
          !next.equals("null");
          next = page.substring(page.lastIndexOf(':') + 1, page.length() - 1)) {
        page = world.json("/api/entities?limit=1000&dimension=" + SCHOOL + "&offset=" + next);
        assertThat(page.length()).isLessThan(1_200_000);
        Pattern.compile("'id':'(.*?)'").matcher(page).results().forEach(id -> ids.add(id.group(1)));
      }

      assertThat(ids)
          .containsExactlyElementsOf(
              IntStream.rangeClosed(1, 1_600).mapToObj(number -> "0:" + number).toList());
      assertThat(page).contains("long…',{'@more':9");
      assertThat(world.json("/api/entities?kind=sage&limit=1&dimension=" + SCHOOL))
          .contains("'total':100,'entities':[{'id':'0:1501'");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /api/entities?dimension=b | 404 | there is no dimension
          /api/entities | 400 | dimension is missing
          /api/entities?dimension=a&kind=elf | 404 | there is no kind
          /api/entities?dimension=a&limit=1001 | 400 | from 1 to 1000, not
          /api/entities?dimension=a&offset=-1 | 400 | offset must be a whole number
          /api/entities?dimension=a&offset=99999999999999999999 | 400 | offset must be a whole number
          /api/entities?dimension=a&dimension=a | 400 | given twice
          /api/entities?dimension=a&limt=1 | 400 | there is no parameter
          /api/entity?id=seven | 400 | such as 0:17
          /api/entity?id=99999999:1 | 400 | such as 0:17
          /api/entity?id=0:1 | 404 | there is no entity 0:1
          /api/scores?objective=none | 404 | there is no objective
          /view/layer?dimension=a&layer=sky | 404 | there is no layer
          /view/../reference.conf | 404 | there is no route
          /api/pause | 405 | takes a POST
          """)
  void badRequestGetsAClearAnswer(String path, int status, String reason) {
    try (Watched world = new Watched(idle())) {
      HttpResponse<String> response = world.get(path);

      assertThat(response.statusCode()).isEqualTo(status);
      assertThat(response.body()).startsWith("{\"error\":").contains(reason);
    }
  }

  @Test
  void controlsSteerTheWorld(@TempDir Path folder) {
    try (Watched world = new Watched(idle(), settings().tickRate(100).saveFolder(folder))) {
      assertThat(world.control("/api/step").body())
          .isEqualTo("{\"done\":true,\"status\":\"paused\",\"tick\":1}\n");
      assertThat(world.control("/api/step?ticks=4").body()).contains("\"tick\":5");
      assertThat(world.control("/api/save").statusCode()).isEqualTo(200);
      assertThat(world.simulation.saveStats().last().orElseThrow().tick()).isEqualTo(5);

      world.control("/api/resume");
      await().until(() -> world.simulation.tick() > 5);
      HttpResponse<String> step = world.control("/api/step");
      assertThat(step.statusCode()).isEqualTo(409);
      assertThat(step.body()).contains("pause it first");
      world.control("/api/pause");
      assertThat(world.simulation.status()).isEqualTo(Simulation.Status.PAUSED);
    }
  }

  @Test
  void saveWithNowhereToGoSaysSo() {
    try (Watched world = new Watched(idle())) {
      HttpResponse<String> response = world.control("/api/save");

      assertThat(response.statusCode()).isEqualTo(409);
      assertThat(response.body()).contains("orrery.save.folder");
    }
  }

  @Test
  void controlOfAStuckWorldIsAcceptedAndDoneLater() {
    CountDownLatch gate = new CountDownLatch(1);
    try (Watched world =
        new Watched(model().dimension("a", d -> d.onTick(dim -> waitAt(gate))).build())) {
      world.simulation.resume();
      int status = world.control("/api/pause").statusCode();
      gate.countDown();

      assertThat(status).isEqualTo(202);
      await().until(() -> world.simulation.status() == Simulation.Status.PAUSED);
    }
  }

  @Test
  void sixteenControlsWaitForAStuckWorldAndOneMoreIsRefused() {
    CountDownLatch entered = new CountDownLatch(1);
    CountDownLatch gate = new CountDownLatch(1);
    Model model =
        model()
            .dimension(
                "a",
                d ->
                    d.onTick(
                        dim -> {
                          entered.countDown();
                          waitAt(gate);
                        }))
            .build();
    try (Watched world = new Watched(model)) {
      List<HttpResponse<String>> answers = new CopyOnWriteArrayList<>();
      world.simulation.resume();
      try {
        waitAt(entered);
        for (int i = 0; i < 17; i++) {
          new Thread(() -> answers.add(world.control("/api/pause"))).start();
        }
        await().until(() -> !answers.isEmpty());
      } finally {
        gate.countDown();
      }
      await().until(() -> answers.size() == 17);

      assertThat(answers)
          .filteredOn(answer -> answer.statusCode() != 200 && answer.statusCode() != 202)
          .singleElement()
          .satisfies(
              refused -> {
                assertThat(refused.statusCode()).isEqualTo(503);
                assertThat(refused.body()).contains("16 requests are already waiting");
              });
      await().until(() -> world.control("/api/pause").statusCode() == 200);
    }
  }

  @Test
  void failedWorldIsUnhealthyAndItsHostStillHearsOfIt() {
    Model model = model().dimension("a", d -> d.onTick(dim -> dim.spawn(SAGE))).build();
    Watched world = new Watched(model);
    try {
      assertThat(world.control("/api/step").body()).contains("the simulation has failed");

      assertThat(world.get("/health").statusCode()).isEqualTo(503);
      assertThat(world.json("/api/watchdog")).contains("'status':'failed'", "is not in the model");
      assertThat(world.json("/api/world")).startsWith("{'tick':0,'status':'failed'");
      assertThat(world.scrape()).containsEntry("orrery_healthy", 0.0);
      assertThat(world.control("/api/resume").statusCode()).isEqualTo(409);
    } finally {
      assertThatThrownBy(world::close).hasMessageContaining("is not in the model");
    }
  }

  @Test
  void layerIsSeenFromAboveAsItChanges() {
    IntLayer rock = Layer.ofInts("rock", Box.sized(2, 1, 100));
    Model model =
        model()
            .dimension(
                "a",
                d ->
                    d.layers(rock)
                        .onTick(
                            dim ->
                                dim.layer(rock).set(1, 0, 40 * (int) dim.tick(), (int) dim.tick())))
            .build();
    try (Watched world = new Watched(model)) {
      world.simulation.step(1);
      assertThat(cells(world, "")).containsExactly(Float.NaN, 1);
      world.simulation.step(1);
      assertThat(cells(world, "")).containsExactly(Float.NaN, 2);
      assertThat(cells(world, "&z=79")).containsExactly(Float.NaN, 1);
    }
  }

  private static float[] cells(Watched world, String more) {
    String base64 =
        world.json("/view/layer?dimension=a&layer=rock" + more).replaceAll(".*'cells':'|'.*", "");
    ByteBuffer bytes =
        ByteBuffer.wrap(Base64.getDecoder().decode(base64)).order(ByteOrder.LITTLE_ENDIAN);
    return new float[] {bytes.getFloat(), bytes.getFloat()};
  }

  @Test
  void pauseEndsAnOperatorsStepsButNotTheHosts() {
    AtomicBoolean isSlow = new AtomicBoolean(true);
    Model model = model().dimension("a", d -> d.onTick(dim -> work(isSlow.get() ? 20 : 0))).build();
    try (Watched world = new Watched(model)) {
      CompletableFuture<?> steps = inBackground(() -> world.control("/api/step?ticks=10000"));
      await().until(() -> world.json("/health").contains("stepping"));
      assertThat(world.control("/api/pause").body()).contains("\"status\":\"paused\"");
      steps.join();
      long paused = world.simulation.tick();
      assertThat(paused).isLessThan(10_000);

      steps = inBackground(() -> world.simulation.step(2_000));
      await().until(() -> world.json("/health").contains("stepping"));
      HttpResponse<String> pause = world.control("/api/pause");
      isSlow.set(false);
      steps.join();
      assertThat(pause.statusCode()).isEqualTo(409);
      assertThat(pause.body()).contains("the host is stepping");
      assertThat(world.simulation.tick()).isEqualTo(paused + 2_000);
    }
  }

  private static CompletableFuture<?> inBackground(Runnable work) {
    return CompletableFuture.runAsync(work, own -> new Thread(own).start());
  }

  @Test
  void hostThatStepsTakesOverFromAnOperatorsResume() {
    try (Watched world = new Watched(idle(), settings().tickRate(100))) {
      world.control("/api/resume");
      world.simulation.step(1);
      assertThat(world.simulation.status()).isEqualTo(Simulation.Status.PAUSED);

      world.simulation.resume();
      world.control("/api/resume");
      assertThatThrownBy(() -> world.simulation.step(1)).hasMessageContaining("pause it first");
    }
  }

  @Test
  void stuckConditionIsAStallOfTheClock() {
    CountDownLatch gate = new CountDownLatch(1);
    try (Watched world = new Watched(idle(), settings().watchdogAfter(Duration.ofMillis(50)))) {
      CompletableFuture<?> run =
          inBackground(
              () ->
                  world.simulation.runUntil(
                      view -> {
                        waitAt(gate);
                        return true;
                      }));
      try {
        await()
            .untilAsserted(
                () ->
                    assertThat(world.json("/api/watchdog"))
                        .contains("'status':'stalled'", "'hook':'the clock'", "Watched.waitAt"));
      } finally {
        gate.countDown();
      }
      run.join();
      await().until(() -> world.get("/health").statusCode() == 200);
    }
  }

  @Test
  void manyObjectivesShareTheEntriesOfOneAnswer() {
    String[] names = IntStream.range(0, 40).mapToObj(number -> "o" + number).toArray(String[]::new);
    Model model =
        model()
            .objectives(names)
            .dimension(
                "a",
                d ->
                    d.onTick(
                        dim -> {
                          for (String name : names) {
                            IntStream.range(0, 1_000)
                                .forEach(holder -> dim.scores(name).add("h" + holder, 1));
                          }
                        }))
            .build();
    try (Watched world = new Watched(model)) {
      world.simulation.step(1);

      assertThat(world.json("/api/scores?limit=1000").split("'holder':")).hasSize(20_001);
      assertThat(world.json("/api/scores?limit=1000&objective=o7").split("'holder':"))
          .hasSize(1_001);
    }
  }
}

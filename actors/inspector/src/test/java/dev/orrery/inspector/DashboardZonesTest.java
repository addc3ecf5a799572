package dev.orrery.inspector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Space;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.interactions.Actions;

/** The map of zones, and the live view of an unbounded grid, as a user sees them. */
class DashboardZonesTest extends InBrowser {
  private static final String SLOWEST = "186,24,56";
  private static final String ASLEEP = "165,196,232";
  private static final String ON_DISK = "96,106,128";
  private static final String BORDER = "27,33,48";

  /**
   * Those of some colours that a canvas has, in the order in which they first come from the left.
   */
  private static List<String> coloursFromTheLeft(String canvas, String... wanted) {
    Object found =
        browser.executeScript(
            """
            const [canvas, wanted] = arguments;
            const {width, height} = canvas;
            const pen = new OffscreenCanvas(width, height).getContext('2d');
            pen.drawImage(canvas, 0, 0);
            const {data} = pen.getImageData(0, 0, width, height);
            const found = new Set();
            for (let x = 0; x < width; x++) {
              for (let at = 4 * x; at < data.length; at += 4 * width) {
                if (data[at + 3] > 0) found.add(`${data[at]},${data[at + 1]},${data[at + 2]}`);
              }
            }
            return [...found].filter((rgb) => wanted.includes(rgb));
            """,
            element(canvas),
            List.of(wanted));
    return ((List<?>) found).stream().map(String::valueOf).toList();
  }

  private static void awaitTrail() {
    await()
        .untilAsserted(
            () ->
                assertThat(coloursFromTheLeft("zone-map", SLOWEST, ASLEEP, ON_DISK))
                    .containsExactly(ASLEEP, SLOWEST, ON_DISK));
  }

  @Test
  void eachNodeOfADimensionThatSpansTwoHasItsBand() {
    GridSpace field = Space.grid("field", 80, 20);
    Model model =
        Model.builder()
            .kinds(Kind.of("mole", field))
            .dimension("field", d -> d.zones(field, 10, 1).onTick(dim -> Watched.work(1)))
            .build();
    try (TwoNodes nodes = new TwoNodes(model)) {
      nodes.other.step(3);
      open(nodes.home);
      awaitText("zone-facts", "home, <b>away</b>");
      await().until(() -> !coloursFromTheLeft("zone-map", BORDER).isEmpty());

      browser.executeScript("arguments[0].scrollIntoView()", element("zone-map"));
      new Actions(browser).moveToElement(element("zone-map"), 40, 0).perform();
      awaitText("zone-picked", " ms a tick, on <b>away</b>");
      new Actions(browser).moveToElement(element("zone-map"), -40, 0).perform();
      awaitText("zone-picked", " ms a tick, on home");
      assertThat(complaints()).isEmpty();
    }
  }

  @Test
  void trailIsAwakeAtItsHeadAndOnDiskAtItsTailOnAnyScreen() {
    try (Watched world = new Watched(Steppe.model(), Steppe.shortOfMemory())) {
      world.simulation.step(60);
      open(world);
      awaitText("zone-key", "awake: 1, from 0 to", "asleep: ", "on disk: ");
      awaitText("zones-note", "of <i>steppe</i>, at tick 60");
      awaitText("zone-facts", "this process", "64 by 64", "one zone", "-3,904 to ");
      awaitTrail();
      awaitText("map-key", "scout: 1 of 2", "grass: 0 to 7", "on disk");
      assertThat(coloursFromTheLeft("map", ON_DISK)).isNotEmpty();

      browser.executeScript("arguments[0].scrollIntoView()", element("zone-map"));
      new Actions(browser).moveToElement(element("zone-map"), 200, 0).perform();
      awaitText("zone-picked", "At (-", "): on disk");

      browser.executeCdpCommand(
          "Emulation.setDeviceMetricsOverride",
          Map.of("width", 360, "height", 640, "deviceScaleFactor", 1, "mobile", true));
      await().until(() -> element("zone-map").getSize().width < 360);
      awaitTrail();
      assertThat(element("zones").getDomProperty("scrollWidth"))
          .isEqualTo(element("zones").getDomProperty("clientWidth"));

      browser.findElement(By.cssSelector("#dimension [value=home]")).click();
      await().until(() -> !element("zones").isDisplayed());
      assertThat(complaints()).isEmpty();
    } finally {
      browser.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
    }
  }
}

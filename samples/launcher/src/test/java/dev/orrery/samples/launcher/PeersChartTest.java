package dev.orrery.samples.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Draws the chart of the performance page from its table, so that the two cannot differ. */
class PeersChartTest {
  private static final Path DOCS = Path.of(System.getProperty("project.root"), "docs");
  private static final Pattern ROW =
      Pattern.compile(
          "(?m)^\\| `([a-z-]+)` \\|.*\\| \\**([\\d.]+)\\** \\| ([\\d.]+)-([\\d.]+) \\| ([\\d.]*)"
              + " ?\\|$");
  private static final int TOP = 44;
  private static final int ROW_HEIGHT = 26;

  @Test
  void chartShowsTheTable() throws IOException {
    String page = Files.readString(DOCS.resolve("performance.md"));
    String section = page.substring(page.indexOf("## Against peers"), page.indexOf("## More"));
    List<MatchResult> rows = ROW.matcher(section).results().toList();
    Path fresh = Files.writeString(Path.of("target", "peers.svg"), chartOf(rows));

    assertThat(rows).hasSize((int) section.lines().filter(line -> line.startsWith("| `")).count());
    assertThat(DOCS.resolve("peers.svg"))
        .as("copy %s over it", fresh.toAbsolutePath())
        .hasSameTextualContentAs(fresh);
  }

  private static String chartOf(List<MatchResult> rows) {
    int bottom = TOP + rows.size() * ROW_HEIGHT;
    StringBuilder svg = new StringBuilder();
    line(
        svg,
        "<svg xmlns='http://www.w3.org/2000/svg' width='720' height='%d' font-family='sans-serif'"
            + " font-size='13' text-anchor='middle'>",
        bottom + 56);
    line(svg, "<rect width='100%%' height='100%%' fill='white'/>");
    line(svg, "<text x='%d' y='26'>Orrery is faster</text>", xOf(0.35));
    line(svg, "<text x='%d' y='26'>Orrery is slower</text>", xOf(2));
    for (String tick : List.of("0.0625", "0.125", "0.25", "0.5", "1", "2", "4")) {
      int x = xOf(Double.parseDouble(tick));
      line(svg, "<path d='M%d %dV%d' stroke='#ccc'/>", x, TOP - 6, bottom);
      line(svg, "<text x='%d' y='%d'>%s</text>", x, bottom + 18, tick);
    }
    for (int i = 0; i < rows.size(); i++) {
      draw(svg, rows.get(i), TOP + i * ROW_HEIGHT + ROW_HEIGHT / 2);
    }
    line(
        svg,
        "<text x='420' y='%d'>Our time over the peer's. A line is the range, and a ring the"
            + " target.</text>",
        bottom + 42);
    return svg + "</svg>\n";
  }

  private static void draw(StringBuilder svg, MatchResult row, int y) {
    double ratio = Double.parseDouble(row.group(2));
    line(svg, "<text x='135' y='%d' text-anchor='end'>%s</text>", y + 4, row.group(1));
    line(
        svg,
        "<path d='M%d %dH%d' stroke='%s' stroke-width='16'/>",
        xOf(1),
        y,
        xOf(ratio),
        ratio < 1 ? "#7fb2dc" : "#eba86a");
    line(svg, "<path d='M%d %dH%d' stroke='black'/>", xOf(row.group(3)), y, xOf(row.group(4)));
    if (!row.group(5).isEmpty()) {
      line(svg, "<circle cx='%d' cy='%d' r='4' fill='none' stroke='black'/>", xOf(row.group(5)), y);
    }
  }

  private static int xOf(String ratio) {
    return xOf(Double.parseDouble(ratio));
  }

  private static int xOf(double ratio) {
    return (int) Math.round(520 + 85 * StrictMath.log(ratio) / StrictMath.log(2));
  }

  private static void line(StringBuilder svg, String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}

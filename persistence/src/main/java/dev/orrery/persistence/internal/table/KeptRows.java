package dev.orrery.persistence.internal.table;

import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The part of a recording that a world which resumes from a tick keeps.
 *
 * @param bytes its length, before any compression
 * @param lastTick the tick of its last row, or -1
 * @param lineEnd what its last row lacks of the end of its line
 */
record KeptRows(long bytes, long lastTick, String lineEnd) {
  private static final int BUFFER_BYTES = 1 << 16;

  /** Enough of the start of a row to hold its tick. */
  private static final int START_BYTES = 40;

  private static final Pattern CSV_START = Pattern.compile("(\\d{1,18})[,\t\r\n]");
  private static final Pattern JSON_START = Pattern.compile("\\{\"tick\":(\\d{1,18})[,}]");

  /** Reads rows, which start at an offset. What a crash has left of later ones may be anything. */
  static KeptRows find(InputStream rows, long from, TableFormat format, long tick)
      throws IOException {
    boolean isCsv = format != TableFormat.JSON_LINES;
    Pattern start = isCsv ? CSV_START : JSON_START;
    byte[] buffer = new byte[BUFFER_BYTES];
    StringBuilder row = new StringBuilder();
    long offset = from;
    long kept = from;
    long lastTick = -1;
    boolean quoted = false;
    byte last = 0;
    for (int count = rows.read(buffer); count > 0; count = rows.read(buffer)) {
      for (int i = 0; i < count; i++) {
        offset++;
        last = buffer[i];
        quoted ^= isCsv && buffer[i] == '"';
        if (row.length() < START_BYTES) {
          row.append((char) buffer[i]);
        }
        if (buffer[i] == '\n' && !quoted) {
          long rowTick = row.toString().isBlank() ? lastTick : tickOf(start, row);
          if (rowTick > tick || (rowTick < 0 && row.indexOf("\0") >= 0)) {
            return new KeptRows(kept, lastTick, "");
          } else if (rowTick < 0 && !row.toString().isBlank()) {
            throw new IOException("the line at byte " + kept + " is no row of a recording");
          }
          kept = offset;
          lastTick = rowTick;
          row.setLength(0);
        }
      }
    }
    // An editor may have stripped the end of the last line.
    long rowTick = quoted ? -1 : tickOf(start, row);
    return rowTick >= 0 && rowTick <= tick
        ? new KeptRows(offset, rowTick, isCsv && last != '\r' ? "\r\n" : "\n")
        : new KeptRows(kept, lastTick, "");
  }

  private static long tickOf(Pattern start, StringBuilder row) {
    Matcher matcher = start.matcher(row);
    return matcher.lookingAt() ? Long.parseLong(matcher.group(1)) : -1;
  }
}

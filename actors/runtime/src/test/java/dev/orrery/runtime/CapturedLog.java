package dev.orrery.runtime;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The lines logged while it is open, each as "dimension tick message". */
final class CapturedLog extends AppenderBase<ILoggingEvent> implements AutoCloseable {
  final List<String> lines = new CopyOnWriteArrayList<>();
  private final ch.qos.logback.classic.Logger root =
      (ch.qos.logback.classic.Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);

  CapturedLog() {
    start();
    root.addAppender(this);
  }

  @Override
  protected void append(ILoggingEvent event) {
    Map<String, String> context = event.getMDCPropertyMap();
    lines.add(
        context.get("orrery.dimension")
            + " "
            + context.get("orrery.tick")
            + " "
            + event.getFormattedMessage());
  }

  @Override
  public void close() {
    root.detachAppender(this);
  }
}

package dev.isobar.kit;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.ConsoleAppender;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.boot.context.event.ApplicationFailedEvent;
import org.springframework.boot.context.event.SpringApplicationEvent;
import org.springframework.context.ApplicationListener;

/** Moves Boot's console log to standard error, since standard output is for results. */
final class LogToStandardError implements ApplicationListener<SpringApplicationEvent> {
  @Override
  public void onApplicationEvent(SpringApplicationEvent event) {
    // Boot has set up logging by the first event. A start may also fail before that.
    if ((event instanceof ApplicationEnvironmentPreparedEvent
            || event instanceof ApplicationFailedEvent)
        && LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME) instanceof Logger root) {
      root.iteratorForAppenders().forEachRemaining(LogToStandardError::redirect);
    }
  }

  private static void redirect(Appender<?> appender) {
    if (appender instanceof ConsoleAppender<?> console) {
      console.stop();
      console.setTarget("System.err");
      console.start();
    }
  }
}

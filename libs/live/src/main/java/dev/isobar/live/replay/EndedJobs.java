package dev.isobar.live.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.client.BrokerClient;
import dev.isobar.client.EventResponse;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Labels;
import dev.isobar.kit.host.EventLoop;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.HttpURLConnection;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** Follows the broker's event stream, and tells which of one run's jobs have ended. */
final class EndedJobs implements AutoCloseable {
  /** The broker writes at least every 2 s. */
  private static final int SILENCE_MILLIS = 10_000;

  private static final long RETRY_MILLIS = 250;

  private final BrokerClient broker;
  private final String prefix;
  private final BlockingQueue<String> ended = new LinkedBlockingQueue<>();
  private final AtomicBoolean missed = new AtomicBoolean();
  private final Thread reader = EventLoop.daemons("events-").newThread(this::follow);
  private volatile boolean others;
  private @Nullable String lastId;

  EndedJobs(BrokerClient broker, String prefix) {
    this.broker = broker;
    this.prefix = prefix;
  }

  void start() {
    reader.start();
  }

  /** The id of a job that has ended; null if none does in this time. */
  @Nullable String next(long nanos) throws InterruptedException {
    return ended.poll(nanos, TimeUnit.NANOSECONDS);
  }

  /** Whether an end may have been missed since this was last asked. */
  boolean missedSome() {
    return missed.getAndSet(false);
  }

  /** Whether jobs that are not of this run have been seen. */
  boolean sawOthers() {
    return others;
  }

  @Override
  public void close() {
    reader.interrupt();
  }

  private void follow() {
    try {
      while (true) {
        try {
          read();
        } catch (IOException e) {
          // Asking for the open jobs finds their ends, or else that the broker has gone for good.
          missed.set(true);
        }
        Thread.sleep(RETRY_MILLIS);
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  private void read() throws IOException {
    HttpURLConnection connection = broker.stream("/events");
    connection.setReadTimeout(SILENCE_MILLIS);
    if (lastId != null) {
      connection.setRequestProperty("Last-Event-ID", lastId);
    }
    try {
      BufferedReader lines =
          new BufferedReader(new InputStreamReader(connection.getInputStream(), UTF_8));
      for (String line = lines.readLine();
          line != null && !reader.isInterrupted();
          line = lines.readLine()) {
        take(line);
      }
    } finally {
      connection.disconnect();
    }
  }

  private void take(String line) {
    if (line.startsWith("id: ")) {
      // A stream starts at the present, so whatever ended before its first id was missed.
      missed.compareAndSet(false, lastId == null);
      lastId = line.substring("id: ".length());
    } else if (line.equals("event: gap")) {
      missed.set(true);
    } else if (line.startsWith("data: {\"job\"")) {
      handle(JsonMapper.shared().readValue(line.substring("data: ".length()), EventResponse.class));
    }
  }

  private void handle(EventResponse event) {
    if (!event.job().startsWith(prefix)) {
      others = true;
    } else if (Labels.parse(JobState.class, "state", event.state()).isEnd()) {
      ended.add(event.job());
    }
  }
}

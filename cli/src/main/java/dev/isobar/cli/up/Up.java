package dev.isobar.cli.up;

import dev.isobar.client.Playback;
import dev.isobar.client.WorkloadPlayer;
import dev.isobar.core.model.Site;
import dev.isobar.kit.host.EventLoop;
import dev.isobar.kit.settings.BrokerProperties;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.settings.Settings;
import dev.isobar.live.LiveFederation;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;

/** One run of {@code isobar up}: start, say where, play, and stop on Ctrl-C. */
final class Up {
  private static final long SECONDS_TO_FINISH_STARTING = 15;

  private final FederationConfig config;
  private final Settings settings;
  private final Path defaultFolder;
  private final boolean usesDefaultFolder;
  private final PrintWriter out;
  private final PrintWriter err;
  private final CompletableFuture<LiveFederation> started = new CompletableFuture<>();
  private volatile boolean stopping;

  Up(FederationConfig config, Settings given, PrintWriter out, PrintWriter err) {
    this.config = config;
    this.defaultFolder = DataFolder.of(Path.of("isobar-data"), config.scenario());
    this.usesDefaultFolder = !given.has("ISOBAR_DATA") && !given.has("ISOBAR_DATABASE_URL");
    this.settings =
        given
            .withDefault("ISOBAR_PORT", "8080")
            .withDefault("ISOBAR_DATA", defaultFolder.toString());
    this.out = out;
    this.err = err;
  }

  /** Returns only if something fails. */
  int run(boolean replay) throws IOException, InterruptedException {
    err.println("Starting " + config.scenario().name() + "...");
    err.flush();
    Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
    try (LiveFederation federation = LiveFederation.startPaused(config, settings)) {
      CompletableFuture<Throwable> failure = federation.fatal();
      started.complete(federation);
      if (usesDefaultFolder) {
        DataFolder.keep(defaultFolder);
      }
      if (!stopping) {
        if (replay) {
          startPlaying(federation, failure);
        }
        federation.startFaults();
        federation.startClock();
        announce(federation, replay);
      }
      throw LiveFederation.unchecked(failure.get());
    } catch (ExecutionException e) {
      throw new IllegalStateException(e);
    } finally {
      started.cancel(false);
    }
  }

  private void announce(LiveFederation federation, boolean replay) {
    URI url = federation.url();
    BrokerProperties properties = settings.bind(BrokerProperties.class);
    String names =
        config.federation().sites().stream().map(Site::name).collect(Collectors.joining(", "));
    String token =
        properties.apiToken().isEmpty() ? "" : " -H \"Authorization: Bearer $ISOBAR_TOKEN\"";
    out.printf(
        Locale.ROOT,
        """
        Isobar is up: %s, with sites %s, at speed %s.%s

          Console  %s/
          API      %<s/swagger-ui.html
          Metrics  %<s/actuator/prometheus
          Ledger   %s

        Place a call:
          curl %s/api/v1/jobs%s -H 'Content-Type: application/json' -d '{"kind": "voip", "duration": 5}'

        Ctrl-C stops it.
        """,
        config.scenario().name(),
        names,
        BigDecimal.valueOf(federation.clock().speed()).stripTrailingZeros().toPlainString(),
        replay ? " Its workload is playing." : "",
        url,
        properties.databaseUrl() != null ? "PostgreSQL" : properties.data(),
        url,
        token);
    out.flush();
  }

  private void startPlaying(LiveFederation federation, CompletableFuture<Throwable> failure)
      throws IOException, InterruptedException {
    Playback playback = Playback.resumed(config.scenario(), federation.client());
    if (playback.skipped() > 0) {
      err.println(
          "The workload goes on after the " + playback.skipped() + " jobs that were sent before.");
      err.flush();
    }
    WorkloadPlayer player =
        new WorkloadPlayer(
            federation.client(), config.federation(), federation.clock(), federation.clock().now());
    EventLoop.daemons("player-").newThread(() -> play(player, playback, failure)).start();
  }

  private void play(
      WorkloadPlayer player, Playback playback, CompletableFuture<Throwable> failure) {
    try {
      player.play(playback);
      err.println(
          "The workload's " + (playback.skipped() + player.sent()) + " jobs have all been sent.");
      err.flush();
    } catch (IOException | InterruptedException | RuntimeException e) {
      failure.complete(e);
    }
  }

  /** Lets a start that is under way finish, so that everything it opened is closed again. */
  private void stop() {
    stopping = true;
    try {
      started.get(SECONDS_TO_FINISH_STARTING, TimeUnit.SECONDS).close();
      err.println("Stopped.");
      err.flush();
    } catch (CancellationException
        | ExecutionException
        | InterruptedException
        | TimeoutException e) {
      // It never came up. A start that fails has closed what it opened, and said why.
    }
  }
}

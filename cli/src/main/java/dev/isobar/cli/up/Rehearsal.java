package dev.isobar.cli.up;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.kit.host.EventLoop;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.settings.Secret;
import dev.isobar.kit.settings.Settings;
import dev.isobar.scenario.file.ScenarioFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Places calls on a throw-away federation, so that the JVM has loaded and compiled a call's path
 * before the user's first. Interpreted, that path cannot keep up with a few hundred calls a second.
 * It shares code with the user's federation, but no port, ledger, metric or policy.
 */
final class Rehearsal {
  private static final Logger LOG = LoggerFactory.getLogger(Rehearsal.class);
  private static final String SCENARIO =
      "{sites: [{name: rehearsal, count: 2, coresPerProcessor: 64}], policy: power-of-two}";

  /** In less time than this, its services would do little but start. */
  private static final Duration SHORTEST = Duration.ofMillis(1500);

  /** Far past the compilers' thresholds. A fast machine gets there before its time is up. */
  private static final int MAX_CALLS = 20_000;

  private static final int CALLERS = 4;
  private static final double CALL_SECONDS = 0.05;

  private final long endsAt;

  private final BooleanSupplier calledOff;

  private Rehearsal(Duration length, BooleanSupplier calledOff) {
    this.calledOff = calledOff;
    this.endsAt = System.nanoTime() + length.toNanos();
  }

  /** Returns how many calls it placed. A failure costs only speed, so it is no more than logged. */
  static int run(Duration length, PolicyCatalog catalog, BooleanSupplier calledOff) {
    if (length.compareTo(SHORTEST) < 0 || calledOff.getAsBoolean()) {
      return 0;
    }
    try {
      int placed =
          new Rehearsal(length, calledOff)
              .stage(FederationConfig.of(ScenarioFile.parse(SCENARIO, Path.of("")), catalog));
      // Else the first small collections would stop calls to copy all that starting has left alive.
      System.gc();
      return placed;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException | RuntimeException e) {
      LOG.warn("the warm-up failed, so the first jobs will be slow: {}", e.getMessage());
    }
    return 0;
  }

  private int stage(FederationConfig blueprint) throws InterruptedException, ExecutionException {
    ExecutorService callers = Executors.newFixedThreadPool(CALLERS, EventLoop.daemons("caller-"));
    Secret token = Secret.generate();
    Settings settings = Settings.NONE.with("ISOBAR_TOKEN", token.reveal());
    try (LiveFederation federation = LiveFederation.start(blueprint, settings)) {
      BrokerClient broker = new BrokerClient(federation.url(), token, Duration.ZERO);
      Callable<Integer> caller = () -> placeCalls(broker);
      int placed = 0;
      for (Future<Integer> calls : callers.invokeAll(Collections.nCopies(CALLERS, caller))) {
        placed += calls.get();
      }
      return placed;
    } finally {
      callers.shutdownNow();
    }
  }

  private int placeCalls(BrokerClient broker) throws IOException, InterruptedException {
    int placed = 0;
    do {
      String id = Thread.currentThread().getName() + "." + placed++;
      broker.call("POST", "/jobs", Map.of("id", id, "kind", "voip", "duration", CALL_SECONDS));
    } while (System.nanoTime() - endsAt < 0
        && placed < MAX_CALLS / CALLERS
        && !calledOff.getAsBoolean());
    return placed;
  }
}

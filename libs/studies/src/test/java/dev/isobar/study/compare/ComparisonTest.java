package dev.isobar.study.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyProvider;
import dev.isobar.core.policy.Provider.NoParameters;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.simulator.run.ProgressListener;
import dev.isobar.simulator.run.RunProgress;
import dev.isobar.study.findings.Findings;
import dev.isobar.study.findings.PolicyResults;
import dev.isobar.study.findings.Round;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ComparisonTest {
  private static final PolicyCatalog CATALOG = PolicyCatalog.installed();
  private static final ScenarioFile FILE =
      ScenarioFile.parse(
          """
          sites: [{name: small, coresPerProcessor: 2}, {name: large, coresPerProcessor: 16}]
          workload:
            - generate: {origin: small, count: 100, ratePerSecond: 1,
                         duration: {distribution: exponential, mean: 6s}}
          """,
          Path.of(""));

  private final Comparison comparison =
      new Comparison(FILE, CATALOG).policies("local", "least-loaded").seeds(2);

  @Test
  void ranksAndCountsItsRunsOnTheCallersThread() {
    Thread caller = Thread.currentThread();
    List<String> reports = new ArrayList<>();

    Findings findings =
        comparison.run(
            progress -> {
              assertThat(Thread.currentThread()).isSameAs(caller);
              reports.add(progress.text());
            });

    assertThat(findings.rankings().get(0).policies())
        .extracting(PolicyResults::label)
        .containsExactly("least-loaded", "local");
    assertThat(reports).containsExactly("1 of 4 runs", "2 of 4 runs", "3 of 4 runs", "4 of 4 runs");
  }

  @Test
  void refusesAnUnknownBaselineBeforeAnyRun() {
    assertThatThrownBy(comparison.baseline("random")::plan)
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("local, least-loaded");
  }

  @Test
  void anInterruptedStudyResumesFromItsStore(@TempDir Path folder) {
    StudyPlan plan = comparison.plan();
    RoundStore store = RoundStore.create(folder, plan.study());
    plan.run(store, new Shard(0, 2), ProgressListener.NONE);
    try {
      assertThatThrownBy(
              () -> plan.run(store, Shard.WHOLE, progress -> Thread.currentThread().interrupt()))
          .isInstanceOf(CancellationException.class);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
    List<RunProgress> reports = new ArrayList<>();

    List<Round> rounds = plan.run(store, Shard.WHOLE, reports::add);

    assertThat(reports.get(0)).isInstanceOf(RunProgress.Resumed.class);
    assertThat(rounds).isEqualTo(plan.run(ProgressListener.NONE));
  }

  @Test
  void refusesTheStoreOfAnotherStudy(@TempDir Path folder) {
    RoundStore store = RoundStore.create(folder, comparison.plan().study());
    StudyPlan other = comparison.policies("random", "local").plan();

    assertThatThrownBy(() -> other.run(store, Shard.WHOLE, ProgressListener.NONE))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  @Timeout(60)
  void anInterruptAlsoEndsTheSimulationsOnOtherThreads() throws InterruptedException {
    Thread caller = Thread.currentThread();
    CompletableFuture<Thread> worker = new CompletableFuture<>();
    AtomicInteger placed = new AtomicInteger();
    Runnable interruptAndWait =
        () -> {
          if (placed.incrementAndGet() == 1) {
            worker.complete(Thread.currentThread());
            caller.interrupt();
            while (!Thread.currentThread().isInterrupted()) {
              LockSupport.park();
            }
          }
        };
    Comparison hooked =
        new Comparison(FILE, CATALOG.with(new Hooked(interruptAndWait)))
            .policies("hooked")
            .seeds(1);
    try {
      assertThatThrownBy(hooked::run).isInstanceOf(CancellationException.class);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }

    worker.join().join();
    assertThat(placed).as("of 100 jobs").hasValue(1);
  }

  @Test
  void theFingerprintCoversAPluginInAFolderOfClasses(@TempDir Path folder) throws IOException {
    Path helper = folder.resolve("Helper.class");
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      Class<?> plugin =
          Proxy.newProxyInstance(
                  loader, new Class<?>[] {Runnable.class}, (proxy, method, arguments) -> null)
              .getClass();
      List<String> fingerprints = new ArrayList<>();
      for (String code : List.of("old", "new", "old")) {
        Files.writeString(helper, code);
        Fingerprint fingerprint = new Fingerprint();
        fingerprint.addCodeOf(List.of(plugin));
        fingerprints.add(fingerprint.hex());
      }
      assertThat(fingerprints.get(0))
          .isNotEqualTo(fingerprints.get(1))
          .isEqualTo(fingerprints.get(2));
    }
  }

  /** Keeps jobs at home, and calls the hook for each. */
  private record Hooked(Runnable hook) implements PolicyProvider<NoParameters> {
    @Override
    public String name() {
      return "hooked";
    }

    @Override
    public String summary() {
      return "";
    }

    @Override
    public NoParameters defaults() {
      return new NoParameters();
    }

    @Override
    public Policy create(PolicyContext context, NoParameters parameters) {
      return jobs ->
          jobs.forEach(
              job -> {
                hook.run();
                context.place(job, context.nearestEligible(job));
              });
    }
  }
}

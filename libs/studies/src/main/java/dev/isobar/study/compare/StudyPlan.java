package dev.isobar.study.compare;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.scenario.Scenario;
import dev.isobar.simulator.Simulation;
import dev.isobar.simulator.run.Interruption;
import dev.isobar.simulator.run.ProgressListener;
import dev.isobar.simulator.run.RunProgress;
import dev.isobar.study.IsobarVersion;
import dev.isobar.study.ParallelRuns;
import dev.isobar.study.findings.Findings;
import dev.isobar.study.findings.Question;
import dev.isobar.study.findings.Round;
import dev.isobar.study.findings.Study;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A study that has been checked, and is ready to run. */
public final class StudyPlan {
  /** What the user asked for. */
  record Request(
      StudiedScenario scenario,
      List<PolicySpec> entries,
      List<Map<String, String>> settings,
      int replications,
      int threads,
      Question question) {}

  private record PendingRun(int number, RoundRunner round, int entry) {}

  /** About the most that a built-in policy needs, with a dozen jobs on each site. */
  private static final long BYTES_PER_SITE = 32_000;

  private final Request request;
  private final PolicyCatalog catalog;
  private final List<PreparedSetting> settings;
  private final Study study;

  /** Every mistake in any setting is found here, before anything runs. */
  StudyPlan(Request request, PolicyCatalog catalog) {
    this.request = request;
    this.catalog = catalog;
    this.settings = new ArrayList<>();
    ParallelRuns.each(
        request.threads(),
        request.settings(),
        values -> prepare(new SweepPoint(values)),
        settings::add);
    Scenario first = settings.get(0).scenario();
    this.study =
        new Study(
            first.name(),
            IsobarVersion.number(),
            fingerprint(),
            request.entries().stream().map(one -> one.describedIn(first.policies())).toList(),
            request.settings(),
            first.seed(),
            request.replications(),
            PreparedSetting.unavailable(settings),
            settings.stream().map(one -> one.method(request.replications())).distinct().toList(),
            request.scenario().yaml());
    request.question().check(study);
  }

  public Study study() {
    return study;
  }

  /** Runs every round, and returns them in order. */
  public List<Round> run(ProgressListener listener) {
    return run(Shard.WHOLE, number -> Optional.empty(), (number, round) -> {}, listener);
  }

  /** The shard's rounds in order: those found in the store, and the rest run and saved there. */
  public List<Round> run(RoundStore store, Shard shard, ProgressListener listener) {
    if (!store.study().fingerprint().equals(study.fingerprint())) {
      throw new IllegalArgumentException(store.folder() + " holds the rounds of another study");
    }
    store.save(request.question());
    return run(
        shard, resumable() ? store::load : number -> Optional.empty(), store::save, listener);
  }

  private List<Round> run(
      Shard shard,
      IntFunction<Optional<Round>> load,
      BiConsumer<Integer, Round> save,
      ProgressListener listener) {
    Map<Integer, Round> done = new ConcurrentSkipListMap<>();
    List<PendingRun> pending = new ArrayList<>();
    int entries = study.entries().size();
    for (int number : IntStream.range(0, study.rounds()).filter(shard::has).toArray()) {
      Optional<Round> saved = load.apply(number);
      if (saved.isPresent()) {
        done.put(number, saved.get());
      } else {
        RoundRunner round = round(number);
        IntStream.range(0, entries)
            .forEach(entry -> pending.add(new PendingRun(number, round, entry)));
      }
    }
    if (!done.isEmpty()) {
      listener.onProgress(new RunProgress.Resumed(done.size() * entries, pending.size()));
    }
    ParallelRuns.each(
        runsAtOnce(),
        IntStream.range(0, pending.size()).boxed().toList(),
        index -> {
          PendingRun run = pending.get(index);
          run.round()
              .play(run.entry())
              .ifPresent(
                  round -> {
                    save.accept(run.number(), round);
                    request.question().check(round);
                    done.put(run.number(), round);
                  });
          return new RunProgress.Runs(index + 1, pending.size());
        },
        listener::onProgress);
    return List.copyOf(done.values());
  }

  /** Fewer than the threads if the heap would not hold so many federations. */
  private int runsAtOnce() {
    int sites =
        settings.stream().mapToInt(one -> one.scenario().federation().size()).max().orElseThrow();
    long fitting = Runtime.getRuntime().maxMemory() / (sites * BYTES_PER_SITE);
    return (int) Math.max(1, Math.min(request.threads(), fitting));
  }

  /** Ranks all of the study's rounds, as {@code run} returned them. */
  public Findings rank(List<Round> rounds) {
    return Findings.of(study, rounds, request.question());
  }

  /** No fingerprint covers all of a built scenario, or the program behind an endpoint. */
  private boolean resumable() {
    return request.scenario() instanceof StudiedScenario.Written
        && settings.get(0).policies().stream()
            .noneMatch(pair -> pair.policy().name().equalsIgnoreCase("remote"));
  }

  /** The round with this number, counted through the replications of each setting in turn. */
  private RoundRunner round(int number) {
    int index = number / study.replications();
    int replication = number % study.replications();
    return new RoundRunner(index, replication, settings.get(index), catalog);
  }

  private PreparedSetting prepare(SweepPoint setting) {
    Scenario scenario = Interruption.checked(request.scenario().at(setting));
    List<PolicyPair> policies = setting.policies(request.entries(), scenario.policies(), catalog);
    return PreparedSetting.of(scenario, policies);
  }

  private String fingerprint() {
    Fingerprint fingerprint = new Fingerprint();
    fingerprint.add(request.scenario().yaml());
    fingerprint.add(List.of(request.entries(), request.settings(), request.replications()));
    for (PreparedSetting setting : settings) {
      fingerprint.add(setting.fingerprint());
    }
    if (request.scenario() instanceof StudiedScenario.Built) {
      return fingerprint.hex();
    }
    fingerprint.addCodeOf(
        Stream.of(
                Stream.of(
                    StudyPlan.class,
                    Simulation.class,
                    Scenario.class,
                    PolicyCatalog.class,
                    Job.class),
                catalog.policies().stream().map(Object::getClass),
                catalog.powerPolicies().stream().map(Object::getClass))
            .<Class<?>>flatMap(types -> types)
            .toList());
    return fingerprint.hex();
  }
}

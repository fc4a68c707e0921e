package dev.isobar.cli.compare;

import dev.isobar.cli.Version;
import dev.isobar.cli.compare.findings.Study;
import dev.isobar.cli.stats.AllCores;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.simulator.Simulation;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A study that has been checked, and is ready to run. */
final class Plan {
  /**
   * What the user asked for.
   *
   * @param wholeTrace whether to measure all of a fixed trace each time, instead of its windows
   */
  record Request(
      ScenarioFile file,
      List<Contender> contenders,
      List<Map<String, String>> settings,
      int replications,
      boolean wholeTrace,
      List<Path> plugins) {}

  private record Prepared(Replications replications, List<PolicyPair> policies) {}

  private final PolicyCatalog catalog;
  private final List<Prepared> settings;
  private final Study study;

  /** Every mistake in any setting is found here, before anything runs. */
  Plan(Request request, PolicyCatalog catalog) {
    this.catalog = catalog;
    this.settings =
        AllCores.map(request.settings(), values -> prepare(request, new Setting(values)));
    Scenario first = settings.get(0).replications().scenario();
    List<Replications> replications = settings.stream().map(Prepared::replications).toList();
    this.study =
        new Study(
            first.name(),
            Version.number(),
            fingerprint(request),
            request.contenders().stream().map(one -> one.describedIn(first.policies())).toList(),
            request.settings(),
            first.seed(),
            request.replications(),
            replications.stream().allMatch(setting -> setting.windowed() != null),
            replications.stream().map(Replications::method).distinct().toList(),
            request.file().yaml());
  }

  Study study() {
    return study;
  }

  /** No fingerprint covers the program behind an endpoint, which may have changed since. */
  boolean resumable() {
    return settings.get(0).policies().stream()
        .noneMatch(pair -> pair.policy().name().equalsIgnoreCase("remote"));
  }

  /** The round with this number, counted through the replications of each setting in turn. */
  RoundRunner round(int number) {
    int index = number / study.replications();
    int replication = number % study.replications();
    Prepared setting = settings.get(index);
    return new RoundRunner(index, replication, setting.replications(), setting.policies(), catalog);
  }

  private Prepared prepare(Request request, Setting setting) {
    Scenario scenario = setting.applyTo(request.file()).scenario();
    List<PolicyPair> policies =
        setting.policies(request.contenders(), scenario.policies(), catalog);
    return new Prepared(
        Replications.of(scenario, request.replications(), request.wholeTrace()), policies);
  }

  private String fingerprint(Request request) {
    Fingerprint fingerprint = new Fingerprint();
    fingerprint.add(request.file().yaml());
    fingerprint.add(
        List.of(
            request.contenders(),
            request.settings(),
            request.replications(),
            request.wholeTrace()));
    for (Prepared setting : settings) {
      fingerprint.add(setting.replications().fingerprint());
    }
    List.of(Plan.class, Simulation.class, Scenario.class, PolicyCatalog.class)
        .forEach(fingerprint::addCodeOf);
    catalog.policies().stream().map(Object::getClass).forEach(fingerprint::addCodeOf);
    request.plugins().forEach(fingerprint::addJar);
    return fingerprint.hex();
  }
}

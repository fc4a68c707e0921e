package dev.isobar.broker.whatif;

import static java.util.Objects.requireNonNullElse;

import dev.isobar.broker.ActiveBroker;
import dev.isobar.broker.BrokerService;
import dev.isobar.broker.history.History;
import dev.isobar.client.WhatIfRequest;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Result;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.simulator.run.ProgressListener;
import dev.isobar.study.ParallelRuns;
import dev.isobar.study.compare.Comparison;
import dev.isobar.study.compare.StudyPlan;
import dev.isobar.study.findings.Goal;
import dev.isobar.study.findings.Metric;
import dev.isobar.study.findings.Question;
import dev.isobar.study.findings.Round;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One question about past traffic. It is checked when it is made, and reads the jobs when it runs.
 */
final class WhatIf {
  private static final int DEFAULT_SEEDS = 3;
  private static final int MAX_SEEDS = 10;
  private static final int MAX_GOALS = 20;

  /** Half of the cores stay free for calls. */
  private static final int THREADS = Math.max(1, Math.min(4, ParallelRuns.allThreads() / 2));

  private final FederationConfig config;
  private final History history;
  private final Candidates candidates;
  private final Question question;
  private final int seeds;
  private final PastTraffic traffic;

  /** Throws {@link BadInput} for any mistake that can be seen without running it. */
  WhatIf(WhatIfRequest request, BrokerService service) {
    ActiveBroker broker = service.current();
    this.config = service.config();
    this.candidates =
        new Candidates(request.policies(), broker.policies().pair(), broker::checkPolicies);
    this.question =
        new Question(
            request.rank() == null
                ? Metric.ENERGY
                : Labels.parse(Metric.class, "rank", request.rank()),
            goals(requireNonNullElse(request.goals(), List.of())),
            candidates.labelInForce());
    this.seeds = requireNonNullElse(request.seeds(), DEFAULT_SEEDS);
    InvalidField.requireBetween("seeds", seeds, 1, MAX_SEEDS);
    this.history = service.history(broker.overview());
    this.traffic =
        new PastTraffic(
            history, history.range(time("from", request.from()), time("to", request.to())));
  }

  Span range() {
    return traffic.range();
  }

  /** Throws {@link java.util.concurrent.CancellationException} if this thread is interrupted. */
  WhatIfFindings run(ProgressListener listener) {
    Span range = traffic.range();
    Result actual = history.result(range);
    StudyPlan plan =
        new Comparison(
                traffic.in(config.scenario().withPolicies(candidates.inForce())), config.catalog())
            .policies(candidates.specs())
            .seeds(seeds)
            .threads(THREADS)
            .question(question)
            .plan();
    List<Round> rounds = plan.run(listener);
    return new WhatIfFindings(
        ServiceInForce.rank(plan.study(), rounds, question),
        candidates,
        new WhatIfFindings.Actual(
            actual,
            config.federation(),
            history.meteredFrom(range.from()),
            history.policyChangedIn(new Span(traffic.start(), range.to())),
            history.federationChangedSince(range.from())),
        traffic.note());
  }

  /** The study library names a field as the option of {@code compare} that it is. */
  static String withoutOptions(String message) {
    return message.replaceAll("--(goal|rank|seeds)\\b", "$1");
  }

  private static List<Goal> goals(List<String> texts) {
    InvalidField.require(texts.size() <= MAX_GOALS, "goals", "has over " + MAX_GOALS + " entries");
    try {
      return texts.stream().map(Goal::parse).toList();
    } catch (BadInput e) {
      throw new InvalidField(
          "goals", "cannot be used: " + withoutOptions(String.valueOf(e.getMessage())));
    }
  }

  private static @Nullable Long time(String field, @Nullable Double seconds) {
    if (seconds == null) {
      return null;
    }
    InvalidField.requireBetween(field, seconds, 0, Time.toSeconds(Time.LIMIT));
    return Time.ofSeconds(seconds);
  }
}

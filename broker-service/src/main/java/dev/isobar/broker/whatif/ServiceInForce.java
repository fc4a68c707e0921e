package dev.isobar.broker.whatif;

import static java.util.Objects.requireNonNull;

import dev.isobar.study.findings.Findings;
import dev.isobar.study.findings.Goal;
import dev.isobar.study.findings.Metric;
import dev.isobar.study.findings.PolicyResults;
import dev.isobar.study.findings.Question;
import dev.isobar.study.findings.Ranking;
import dev.isobar.study.findings.Round;
import dev.isobar.study.findings.Study;
import java.util.ArrayList;
import java.util.List;

/** Ranks a what-if by the service that the policy in force gave in its replay. */
final class ServiceInForce {
  private ServiceInForce() {}

  /** The question's baseline is the policy in force. */
  static Findings rank(Study study, List<Round> rounds, Question question) {
    PolicyResults inForce =
        Findings.of(study, rounds, question).overall().policy(requireNonNull(question.baseline()));
    List<Goal> goals = new ArrayList<>(question.goals());
    if (goals.stream()
        .noneMatch(goal -> goal.metric() == Metric.LOST || goal.metric() == Metric.BLOCKED)) {
      inForce
          .estimate(Metric.LOST)
          .ifPresent(lost -> goals.add(new Goal(Metric.LOST, lost.mean())));
    }
    Findings usual = Findings.of(study, rounds, with(question, goals));
    Ranking ranking = usual.overall();
    List<Goal> service = ranking.criteria().service();
    if (usual.answer().isPresent()
        || ranking.criteria().missed(inForce).stream().noneMatch(service::contains)) {
      return usual;
    }
    // Real traffic may have jobs that no policy can serve. They must not leave it without an
    // answer.
    for (Goal goal : service) {
      inForce
          .estimate(goal.metric())
          .ifPresent(had -> goals.add(new Goal(goal.metric(), Math.max(goal.limit(), had.mean()))));
    }
    return Findings.of(study, rounds, with(question, goals));
  }

  private static Question with(Question question, List<Goal> goals) {
    return new Question(question.rankBy(), goals, question.baseline());
  }
}

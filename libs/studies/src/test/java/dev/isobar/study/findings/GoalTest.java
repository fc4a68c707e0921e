package dev.isobar.study.findings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GoalTest {
  @ParameterizedTest
  @CsvSource({
    "batch-wait<=30s, 30",
    "' Flow <= 2m ', 120",
    "wait<=1.5, 1.5",
    "lost<=0.5%, 0.005",
    "lost<=0.02, 0.02",
    "energy<=2kWh, 7200000",
    "energy<=2 Wh, 7200",
    "energy<=500, 500",
    "carbon<=1.5kg, 1500",
    "carbon<=2t, 2000000",
    "mos>=4.1, 4.1",
    "servers<=8, 8"
  })
  void readsALimitInTheUnitOfTheJson(String text, double limit) {
    assertThat(Goal.parse(text).limit()).isCloseTo(limit, withinPercentage(1e-9));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          flow<=1s | jobs not served at most 1%, work not served at most 1%
          unserved<=5% | work not served at most 5%
          unserved<=0 | work not served at most 1%
          lost<=20% | batch jobs not served at most 1%, batch work not served at most 1%
          blocked<=5% | batch jobs not served at most 1%, batch work not served at most 1%, calls lost at most 6%
          batch-unserved<=5% | batch work not served at most 5%, calls lost at most 1%
          """)
  void aStatedGoalLoosensOnlyTheServiceThatItSpeaksOf(String stated, String defaults) {
    List<Metric> available =
        Stream.of(Metric.values()).filter(each -> each != Metric.INCOMPLETE_WORKFLOWS).toList();
    Stream<Goal> service = Criteria.service(List.of(Goal.parse(stated)), available).stream();

    assertThat(service.map(Goal::phrase)).containsExactly(defaults.split(", "));
  }

  @ParameterizedTest
  @CsvSource({"flow<=1s, 1%", "lost<=20%, 1%", "unserved<=5%, 5%", "batch-unserved<=5%, 5%"})
  void workflowsMustCompleteAsOftenAsBatchJobs(String stated, String limit) {
    List<Goal> service =
        Criteria.service(List.of(Goal.parse(stated)), List.of(Metric.INCOMPLETE_WORKFLOWS));

    assertThat(service)
        .extracting(Goal::phrase)
        .containsExactly("workflows not completed at most " + limit);
  }
}

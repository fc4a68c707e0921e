package dev.isobar.broker.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.broker.BrokerState;
import dev.isobar.core.message.Address;
import dev.isobar.core.message.Reading;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.result.Result;
import dev.isobar.core.result.Results;
import dev.isobar.core.result.Tally;
import dev.isobar.scenario.file.ScenarioFile;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Documents as the first release wrote them, which lack the later totals and meters. */
class EarlierTotalsTest {
  private static final ScenarioFile SCENARIO =
      ScenarioFile.parse(
          """
      sites: [{name: a, coresPerProcessor: 1, callsPerServer: 2, price: 1, carbon: [400, 300]},
              {name: b, electricityPrice: 0.2}]
      overflow: {after: 0, clouds: [{name: c, price: 2}]}
      """,
          Path.of(""));
  private static final String HEADER =
      """
      {"nextSerial":4,"dealt":0,"unfinished":1,"epoch":0,"drained":[],"spent":0.0,
       "policies":{"policy":{"name":"local","parameters":{}},"powerPolicy":null}}""";
  private static final String TALLY =
      """
      {"ended":{"COMPLETED":1,"DROPPED":1},"sums":{"CALLS":2.0,"CALLS_STARTED":2.0,"CALLS_QUEUED":0.0,
       "BATCH":0.0,"BATCH_COMPLETED":0.0,"BATCH_QUEUED":0.0,"COST":0.0,"DEADLINES":0.0,
       "DEADLINES_MISSED":0.0,"EXTERNAL_COST":0.0,"EXTERNAL_JOBS":0.0,"EXTERNAL_JOULES":0.0,
       "MIGRATIONS":0.0,"MOS":8.8,"RATING":186.4,"SLOWDOWN":1.0,"WORK":9.0},
       "lastArrival":10000000,"lastEnd":20000000,"setups":{"sum":0.0,"max":0,"counts":{"0":2}},
       "batchWaits":{"sum":0.0,"max":0,"counts":{}},"flows":{"sum":0.0,"max":0,"counts":{}},
       "completedBySite":[],"origins":[],"groups":{},"hours":[],"rejections":{}}""";
  private static final String READING =
      """
      {"incarnation":1,"at":20000000,"watts":90.0,"load":null,"usage":{"messages":1,"counters":{},
       "lifetime":{"joules":1800.0,"coreSeconds":9.0,"carbonGrams":0.2,"electricityCost":0.0},
       "measured":{"joules":1800.0,"coreSeconds":9.0,"carbonGrams":0.2,"electricityCost":0.0}}}""";

  @Test
  void aFederationKeepsItsDigest() {
    assertThat(FormatOneDigest.of(SCENARIO.scenario().federation()))
        .isEqualTo("2474475cd5a08fea2668ff798a2ee0abe61342d5742d9037dd941849e1558c92");
  }

  @Test
  void whatTheyDidNotCountIsAbsentAlsoAfterTheyAreSavedAgain() {
    BrokerState opened = open(HEADER, TALLY);
    BrokerState reopened =
        open(
            JobRows.JSON.writeValueAsString(opened.header()),
            JobRows.JSON.writeValueAsString(opened.tally().save()));
    for (BrokerState state : List.of(opened, reopened)) {
      Result result = state.result(new Results.Heading("old", "local", "always-on", 1));
      assertThat(result.jobs()).isEqualTo(new Result.Jobs(3, 1, 0, 0, 0, 1, 0, 1));
      assertThat(result.work()).isNull();
      assertThat(result.calls().lostShare()).isNull();
      assertThat(result.carbonGrams()).isEqualTo(0.2);
      assertThat(result.offeredLoad()).isEqualTo(9.0 / (9 * 10));
      assertThat(result.sites().get(0).utilization()).isEqualTo(9.0 / 20);
      assertThat(JobRows.JSON.writeValueAsString(result)).doesNotContain("NaN");
    }
  }

  @Test
  void oneThatDroppedNoCallKnowsItsLossesFromThenOn() {
    BrokerState state =
        open(HEADER, TALLY.replace("\"COMPLETED\":1,\"DROPPED\":1", "\"COMPLETED\":2"));
    String laterDrops = TALLY.replace("\"CALLS\":2.0", "\"CALLS_CUT_OFF\":1.0,\"CALLS\":2.0");
    state.tally().add(JobRows.JSON.readValue(laterDrops, Tally.Saved.class));

    Result result = state.result(new Results.Heading("old", "local", "always-on", 1));
    assertThat(result.calls().lostShare()).isEqualTo(0.25);
  }

  private static BrokerState open(String header, String tally) {
    BrokerState state = new BrokerState(SCENARIO.scenario().federation(), PolicyPair.DEFAULT);
    state.restore(JobRows.JSON.readValue(header, BrokerState.Header.class));
    state.tally().add(JobRows.JSON.readValue(tally, Tally.Saved.class));
    state.meters().record(Address.node(0), JobRows.JSON.readValue(READING, Reading.class));
    return state;
  }
}

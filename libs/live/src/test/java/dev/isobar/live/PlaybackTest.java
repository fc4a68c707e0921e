package dev.isobar.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.client.Playback;
import dev.isobar.client.TimeSource;
import dev.isobar.client.WorkloadPlayer;
import dev.isobar.core.message.Address;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Time;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.settings.Settings;
import dev.isobar.scenario.JobStream;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.Workload;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class PlaybackTest {
  private static final FederationConfig CONFIG =
      Client.config("sites: [{name: eu, coresPerProcessor: 1}]");

  /** Ids that differ only past the length that a prefix leaves them. */
  private static final List<Job> JOBS =
      IntStream.range(0, 20)
          .mapToObj(
              index ->
                  Job.builder()
                      .duration(1)
                      .build("x".repeat(195) + index)
                      .withArrival(index * Time.HOUR))
          .toList();

  @TempDir Path data;

  @Test
  void aWorkloadGoesOnWhereItStoppedAndStartsOverOnceItIsAllSent() throws Exception {
    Scenario scenario = CONFIG.scenario().withWorkload(Workload.of(JOBS));
    try (LiveFederation first = start()) {
      Playback whole = Playback.resumed(scenario, first.client());
      play(first, whole.of(seed -> JobStream.of(JOBS.subList(0, 1))));
    }
    try (LiveFederation second = start()) {
      Playback rest = Playback.resumed(scenario, second.client());
      assertThat(rest.skipped()).isEqualTo(1);
      try (JobStream jobs = rest.workload().open(1)) {
        Job next = jobs.next();
        assertThat(next.id()).isEqualTo(JOBS.get(1).id());
        assertThat(next.arrival()).isBetween(0L, Time.HOUR);
      }
      play(
          second,
          rest.of(
              Workload.of(JOBS.subList(1, 20).stream().map(job -> job.withArrival(0)).toList())));

      assertThat(new Client(second).get("/jobs").get("jobs").findValuesAsString("id"))
          .containsExactlyElementsOf(JOBS.stream().map(job -> rest.idOf(job.id())).toList());
      Playback again = Playback.resumed(scenario, second.client());
      assertThat(again.skipped()).isZero();
      assertThat(again.prefix()).isNotEqualTo(rest.prefix());
    }
  }

  @Test
  void aBusyServiceMakesTimeWaitAndTheApiSaysSo() throws Exception {
    try (LiveFederation federation = start()) {
      Client client = new Client(federation);
      Semaphore busy = new Semaphore(0);
      federation.service(Address.node(0)).current().host().later(busy::acquireUninterruptibly);
      try {
        double time = client.await("/federation", "/heldSpeed", "0.0").get("time").asDouble();

        JsonNode later = client.get("/federation");
        assertThat(later.get("time").asDouble()).isEqualTo(time);
        assertThat(later.get("slowed").asBoolean()).isTrue();
        assertThat(client.get("/summary").at("/lateness/maxSeconds").isNumber()).isTrue();
      } finally {
        busy.release();
      }
    }
  }

  private LiveFederation start() {
    return LiveFederation.start(
        CONFIG, Settings.NONE.with("ISOBAR_DATA", data.toString()).with("ISOBAR_SPEED", "100"));
  }

  private static void play(LiveFederation federation, Playback playback) throws Exception {
    TimeSource clock = federation.clock();
    new WorkloadPlayer(federation.client(), CONFIG.federation(), clock, clock.now()).play(playback);
  }
}

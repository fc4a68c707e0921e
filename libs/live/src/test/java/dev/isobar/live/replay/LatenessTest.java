package dev.isobar.live.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.client.JobRequest;
import dev.isobar.client.JobResponse;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.file.ScenarioFile;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class LatenessTest {
  private static final Federation FEDERATION =
      ScenarioFile.parse(
              """
              sites: [{name: eu, coresPerProcessor: 1}, {name: us, coresPerProcessor: 1}]
              network: {delay: 3s}
              """,
              Path.of(""))
          .scenario()
          .federation();

  @Test
  void aLinksDelayIsNotBlamedOnHttp() {
    Lateness lateness = after(0.1, 3.5);

    assertThat(lateness.note().orElseThrow()).contains("500 ms", "0.5% of the mean duration");
    assertThat(lateness.warning()).isEmpty();
  }

  @Test
  void jobsThatReachTheBrokerLateAreWarnedOf() {
    assertThat(after(2, 6).warning().orElseThrow())
        .contains("did not keep up with speed 60", "2% of the mean duration");
  }

  /** One job of 100 s from eu that is due at 0 and runs on us. */
  private static Lateness after(double accepted, double start) {
    double end = start + 100;
    List<JobResponse.Entry> history =
        List.of(
            new JobResponse.Entry(accepted, "accepted", null, 1, null, null),
            new JobResponse.Entry(start, "running", "us", 1, null, null),
            new JobResponse.Entry(end, "completed", "us", 1, null, null));
    Job job = Job.builder().duration(100).build("job");
    JobResponse live =
        new JobResponse(
            JobRequest.of(job, FEDERATION),
            "completed",
            "us",
            null,
            "eu",
            1,
            accepted,
            start,
            end,
            null,
            false,
            start,
            end,
            false,
            0,
            null,
            null,
            0,
            null,
            null,
            null,
            null,
            history);
    Lateness lateness = new Lateness(FEDERATION, 60);
    lateness.add(JobHistory.of(live, job, null, FEDERATION, 0), Time.ofSeconds(accepted));
    return lateness;
  }
}

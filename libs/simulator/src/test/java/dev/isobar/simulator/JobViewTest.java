package dev.isobar.simulator;

import static dev.isobar.simulator.Run.batch;
import static dev.isobar.simulator.Run.call;
import static dev.isobar.simulator.Run.site;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import dev.isobar.core.model.JobState;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.SiteJob;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/** What a policy can learn from the jobs that it is given, by every way in which it gets one. */
class JobViewTest {
  private static final JsonMapper JSON = JsonMapper.shared();
  private static final JsonMapper JSON_OF_FIELDS =
      JsonMapper.builder()
          .changeDefaultVisibility(visible -> visible.withFieldVisibility(Visibility.ANY))
          .build();

  /** Keeps each view that site a's policy gets, under the job's id and the way it came. */
  private record Collector(PolicyContext context, Map<String, JobView> views) implements Policy {
    @Override
    public void start() {
      context.watchPlacedJobs();
      context.watchOwnJobs();
    }

    @Override
    public void arrived(List<JobView> jobs) {
      context.held().forEach(job -> keep("held", job));
      for (JobView job : jobs) {
        keep("arrived", job);
        if (!job.id().equals("forgotten")) {
          context.offer(job, 1);
        }
      }
    }

    @Override
    public void refused(JobView job, int site) {
      keep("refused", job);
      context.place(job, 0);
    }

    @Override
    public void withdrawn(JobView job) {
      keep("withdrawn", job);
    }

    @Override
    public void ended(JobView job, int site, JobState state) {
      keep("ended", job);
    }

    @Override
    public void ownJobsChanged() {
      for (SiteJob own : context.ownJobs()) {
        keep(own.running() ? "running" : "queued", own.job());
      }
    }

    private void keep(String way, JobView job) {
      views.putIfAbsent(job.id() + " " + way, job);
    }
  }

  /** Two sites of one core. The call takes b, "first" takes a, and "second" queues behind it. */
  private static Map<String, JobView> views(double duration) {
    Map<String, JobView> views = new TreeMap<>();
    Run.on(site("a", 1, 1), site("b", 1, 1))
        .policy(context -> new Collector(context, views))
        .job("call", call(0, duration, 0.5))
        .job("first", batch(1, duration, 1).estimate(50))
        .job("second", batch(2, duration, 1).estimate(50))
        .job("forgotten", call(3, duration, 0.5))
        .result();
    assertThat(views)
        .containsKeys(
            "call arrived",
            "call held",
            "call ended",
            "forgotten withdrawn",
            "second refused",
            "second queued",
            "second running");
    return views;
  }

  /** A view printed, serialised, hashed, and read by each public method of its own class. */
  private static List<Object> allThatShows(JobView job) throws ReflectiveOperationException {
    SiteJob own = new SiteJob(job, true, 0);
    List<Object> shown =
        new ArrayList<>(
            List.of(
                own.toString(),
                JSON.writeValueAsString(own),
                JSON_OF_FIELDS.writeValueAsString(own)));
    for (Method method : job.getClass().getDeclaredMethods()) {
      if (Modifier.isPublic(method.getModifiers()) && method.getParameterCount() == 0) {
        method.setAccessible(true);
        shown.add(method.invoke(job));
      }
    }
    return shown;
  }

  @Test
  void jobsThatDifferOnlyInDurationLookTheSame() throws ReflectiveOperationException {
    Map<String, JobView> shorter = views(100);
    Map<String, JobView> longer = views(777);
    assertThat(longer).isEqualTo(shorter);
    for (String way : shorter.keySet()) {
      assertThat(allThatShows(longer.get(way))).as(way).isEqualTo(allThatShows(shorter.get(way)));
    }
  }

  @Test
  void aViewCanBeCastToNoOtherPublicType() {
    for (JobView job : views(100).values()) {
      assertThat(job.getClass()).isPackagePrivate();
      assertThat(job.getClass().getSuperclass()).isEqualTo(Object.class);
      assertThat(job.getClass().getInterfaces()).containsExactly(JobView.class);
    }
  }

  @Test
  void aViewPrintsAndSerialisesWhatAPolicyMayKnow() {
    JobView job = views(100).get("first arrived");
    assertThat(job.toString()).contains("id=first", "estimate=50000000");
    assertThat(JSON.valueToTree(job).at("/job/estimate").asLong()).isEqualTo(50_000_000);
  }

  @Test
  void aJobKeepsItsViewUntilItIsHandedOver() {
    Map<String, JobView> views = views(100);
    assertThat(views.get("forgotten arrived"))
        .isSameAs(views.get("forgotten held"))
        .isSameAs(views.get("forgotten withdrawn"));
    assertThat(views.get("second queued")).isSameAs(views.get("second running"));
    assertThat(new HashSet<>(List.of(views.get("second running"))))
        .contains(views.get("second ended"))
        .doesNotContain(views.get("second arrived"), views.get("second refused"));
    assertThat(views.get("second arrived"))
        .isNotEqualTo(views.get("second refused"))
        .isNotEqualTo(views.get("first arrived"));
  }
}

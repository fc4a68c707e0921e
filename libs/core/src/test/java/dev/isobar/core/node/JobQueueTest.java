package dev.isobar.core.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Progress;
import dev.isobar.core.message.Ticket;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Seeds;
import dev.isobar.core.model.Site;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;
import org.junit.jupiter.api.Test;

class JobQueueTest {
  private static final Site SITE = Site.of("a", 1, 8);

  private static NodeJob job(long serial, int cores) {
    Job job = Job.builder().duration(1).cores(cores).build("job");
    FencingToken token = new FencingToken(serial, 1, 1);
    Ticket ticket = new Ticket(token, job, 0, Progress.NONE, List.of(), Ticket.NO_WATCHER, false);
    return new NodeJob(ticket, SITE, 0, false);
  }

  @Test
  void agreesWithAPlainListWhereverJobsJoinAndLeave() {
    UniformRandomProvider random = Seeds.stream(1, "queue", 0);
    JobQueue queue = new JobQueue();
    List<NodeJob> expected = new ArrayList<>();
    for (int step = 0; step < 10_000; step++) {
      if (expected.isEmpty() || random.nextInt(100) < 48) {
        NodeJob job = job(step, 1 + random.nextInt(8));
        boolean atFront = random.nextInt(5) == 0;
        queue.add(job, atFront);
        expected.add(atFront ? 0 : expected.size(), job);
      } else {
        int place = random.nextBoolean() ? 0 : random.nextInt(expected.size());
        queue.remove(expected.remove(place), NodeJob.Phase.RUNNING);
      }
      assertThat(queue.first()).isSameAs(expected.isEmpty() ? null : expected.get(0));
      assertThat(queue.size()).isEqualTo(expected.size());
      assertThat(queue.demand()).isEqualTo(expected.stream().mapToLong(job -> job.footprint).sum());
    }
  }
}

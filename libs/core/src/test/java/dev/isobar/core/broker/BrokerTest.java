package dev.isobar.core.broker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.Bench;
import dev.isobar.core.message.Address;
import dev.isobar.core.message.Consumption;
import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.Progress;
import dev.isobar.core.message.Reading;
import dev.isobar.core.message.ToBalancer;
import dev.isobar.core.message.ToBroker;
import dev.isobar.core.message.Usage;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.model.Site;
import dev.isobar.core.result.Results;
import dev.isobar.core.runtime.Recovery;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BrokerTest {
  private static final Federation FEDERATION = Federation.of(Site.of("a", 1, 1));
  private static final Address NODE = Address.node(0);

  private final Bench bench = new Bench(Address.BROKER);
  private final BrokerState books = new BrokerState(FEDERATION, PolicyPair.DEFAULT);
  private final List<JobStatus> journal = new ArrayList<>();
  private final Broker broker =
      new Broker(
          books,
          bench,
          new Broker.Settings(
              job -> journal.add(job.status()),
              new MemoryBacklog(),
              1,
              Recovery.of(FEDERATION.network(), 1),
              false));

  private FencingToken submit(String id) {
    return broker.submit(Job.builder().duration(1).build(id)).status().stamp().handedOver();
  }

  private void complete(FencingToken stamp) {
    broker.receive(
        NODE,
        new ToBroker.Ended(
            stamp, JobState.COMPLETED, 5, Progress.NONE.afterRunning(1, 4, 0), null));
  }

  @Test
  void aLateMessageNeverReopensAnEndedJob() {
    FencingToken stamp = submit("job");
    broker.cancel(stamp.serial());
    bench.take(Message.class);
    broker.receive(NODE, new ToBroker.Progressed(stamp, JobState.RUNNING, 1, Progress.NONE));
    complete(stamp);
    assertThat(journal)
        .extracting(JobStatus::state)
        .containsExactly(JobState.ACCEPTED, JobState.CANCELLED);
    assertThat(bench.take(Message.Stop.class)).containsExactly(new Message.Stop(stamp));
    assertThat(broker.cancel(stamp.serial())).isNull();
  }

  @Test
  void newsOfAnOlderMoveIsIgnored() {
    FencingToken stamp = submit("job");
    broker.receive(
        NODE, new ToBroker.Progressed(stamp.handedOver(), JobState.QUEUED, 2, Progress.NONE));
    complete(stamp);
    assertThat(books.openJobs().get(0).state()).isEqualTo(JobState.QUEUED);
  }

  @Test
  void jobsPastTheWindowWaitInTheBacklogAndCanBeCancelledThere() {
    FencingToken first = submit("first");
    FencingToken second = submit("second");
    submit("third");
    assertThat(bench.take(ToBalancer.Dispatch.class)).hasSize(1);
    assertThat(broker.cancel(second.serial()).state()).isEqualTo(JobState.CANCELLED);
    complete(first);
    assertThat(bench.take(ToBalancer.Dispatch.class))
        .extracting(sent -> sent.ticket().id())
        .containsExactly("third");
  }

  @Test
  void savedBooksGiveTheSameResult() {
    complete(submit("done"));
    submit("open");
    books.meters().record(NODE, new Reading(1, 9, joules(7), 0, null));
    books.meters().record(NODE, new Reading(2, 12, joules(1), 0, null));
    BrokerState reopened = new BrokerState(FEDERATION, PolicyPair.DEFAULT);
    reopened.restore(books.header());
    reopened.tally().add(books.tally().save());
    reopened.meters().restore(books.meters().save());
    Results.Heading heading = new Results.Heading("test", "local", "always-on", 1);
    assertThat(reopened.result(heading)).isEqualTo(books.result(heading));
    assertThat(reopened.result(heading).energyJoules()).isEqualTo(8);
  }

  private static Usage joules(double joules) {
    Consumption used = new Consumption(joules, 0, 0, 0);
    return new Usage(used, used, 1, Map.of());
  }
}

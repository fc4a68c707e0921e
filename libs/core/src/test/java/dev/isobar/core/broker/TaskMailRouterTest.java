package dev.isobar.core.broker;

import static dev.isobar.core.broker.BrokerBench.NODE;
import static dev.isobar.core.broker.BrokerBench.TASK;
import static dev.isobar.core.broker.BrokerBench.batch;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.Bench.Sent;
import dev.isobar.core.message.Address;
import dev.isobar.core.message.TaskMail;
import dev.isobar.core.model.JobState;
import java.util.List;
import org.junit.jupiter.api.Test;

class TaskMailRouterTest {
  private static final Address SENDER = Address.node(1);
  private static final TaskMail LETTER = new TaskMail(TaskMail.Kind.LETTER, "from", "to", 1, "hi");

  private final BrokerBench bench = BrokerBench.withWindow(9);

  @Test
  void mailGoesToTheReceiversNodeAlsoAfterARestart() {
    bench.submitAndPlace("to", batch().options(TASK), JobState.RUNNING);
    assertThat(post(LETTER)).containsExactly(new Sent(NODE, LETTER));
    bench.restart();
    assertThat(post(LETTER)).containsExactly(new Sent(NODE, LETTER));
  }

  @Test
  void mailForATaskOnItsWayIsDropped() {
    bench.submit("to", batch().options(TASK));
    assertThat(post(LETTER)).isEmpty();
  }

  @Test
  void onlyALetterForAnEndedTaskIsAnswered() {
    bench.end(bench.submit("to", batch().options(TASK)), JobState.COMPLETED);
    assertThat(post(LETTER))
        .containsExactly(
            new Sent(SENDER, new TaskMail(TaskMail.Kind.NO_SUCH_TASK, "to", "from", 0, "")));
    assertThat(post(new TaskMail(TaskMail.Kind.RECEIPT, "from", "to", 1, ""))).isEmpty();
  }

  private List<Sent> post(TaskMail mail) {
    bench.broker.receive(SENDER, mail);
    return bench.sent(TaskMail.class);
  }
}

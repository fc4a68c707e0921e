package dev.isobar.kit.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.client.ModelClock;
import dev.isobar.client.TimeSource;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.link.Frame;
import dev.isobar.core.message.Address;
import dev.isobar.core.message.Message;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Time;
import dev.isobar.core.runtime.Machine;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.scenario.file.ScenarioFile;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class HostTest implements Transport, Machine {
  private static final FederationConfig CONFIG =
      new FederationConfig(
          ScenarioFile.parse(
                  "{sites: [{name: s, count: 2, coresPerProcessor: 1}], network: {delay: 50s}}",
                  Path.of(""))
              .scenario(),
          "digest",
          false,
          PolicyCatalog.installed());

  private final BlockingQueue<String> seen = new LinkedBlockingQueue<>();
  private final ModelClock clock = new ModelClock(ModelClock.wallMicros(), 0, 1000);
  private final Lateness lateness = new Lateness(Address.BROKER, System::nanoTime);
  private final Host host = new Host(this, 1, clock, 0);
  private final ExecutorService thread = Executors.newSingleThreadExecutor();
  private boolean uncommitted;

  @AfterEach
  void stop() {
    thread.shutdownNow();
  }

  @Test
  void framesAndAnswersLeaveOnlyAfterTheBarrier() {
    run(() -> seen.add("commit"));

    seen.add(host.ask(1, this::sendAndAnswer));

    assertThat(seen).containsExactly("commit", "frame", "answer");
  }

  @Test
  void nothingLeavesWhenTheBarrierFails() {
    run(
        () -> {
          throw new Unavailable("the disk is full");
        });

    assertThatThrownBy(() -> host.ask(1, this::sendAndAnswer)).isInstanceOf(Unavailable.class);

    assertThat(seen).isEmpty();
  }

  @Test
  void aRefusedOperationLeavesTheMachineRunning() {
    run(() -> {});

    assertThatThrownBy(
            () ->
                host.ask(
                    1,
                    () -> {
                      throw new BadInput("no");
                    }))
        .hasMessage("no");

    assertThat(host.ask(1, () -> "yes")).isEqualTo("yes");
  }

  @Test
  void aFrameFromAnotherSiteTakesTheLinksDelay() throws InterruptedException {
    run(() -> {});
    long sentAt = clock.now();
    Frame frame = new Frame(Address.balancer(1), 1, 0, 0, 1, 0, new Message.Ping());

    host.deliver(List.of(new FrameBatch.Sent(sentAt, frame)), FrameFaults.NONE);

    assertThat(Long.parseLong(seen.take())).isGreaterThanOrEqualTo(sentAt + 50 * Time.SECOND);
  }

  private String sendAndAnswer() {
    host.environment().send(Address.BROKER, new Message.Ping());
    uncommitted = true;
    return "answer";
  }

  private void run(Runnable commit) {
    thread.execute(
        () -> {
          try (host) {
            host.run(
                this,
                () -> {},
                () -> {
                  if (uncommitted) {
                    uncommitted = false;
                    commit.run();
                  }
                });
          } catch (InterruptedException | Unavailable expected) {
            // The test is over.
          }
        });
  }

  @Override
  public TimeSource timeOf(ModelClock own) {
    return own;
  }

  @Override
  public Lateness lateness() {
    return lateness;
  }

  @Override
  public Address self() {
    return Address.node(0);
  }

  @Override
  public FederationConfig config() {
    return CONFIG;
  }

  @Override
  public void send(Address to, ModelClock sendersClock, List<FrameBatch.Sent> frames) {
    seen.add("frame");
  }

  @Override
  public void start() {}

  @Override
  public void receive(Address from, Message message) {
    if (message instanceof Message.Ping) {
      seen.add(Long.toString(host.environment().now()));
    }
  }

  @Override
  public void tick() {}
}

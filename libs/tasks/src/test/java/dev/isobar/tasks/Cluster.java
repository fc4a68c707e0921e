package dev.isobar.tasks;

import dev.isobar.core.balancer.Balancer;
import dev.isobar.core.broker.Broker;
import dev.isobar.core.broker.BrokerState;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.broker.MemoryBacklog;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.message.Address;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.TaskMail;
import dev.isobar.core.message.ToNode;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.model.Site;
import dev.isobar.core.node.Node;
import dev.isobar.core.runtime.Environment;
import dev.isobar.core.runtime.Machine;
import dev.isobar.core.runtime.MessagedReports;
import dev.isobar.core.runtime.Recovery;
import dev.isobar.core.runtime.Timer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * A real broker, and a balancer and a node for each of two sites, all run by the test's thread. A
 * tick passes whenever there is nothing else to do, so no outcome depends on how fast tasks run.
 */
final class Cluster implements AutoCloseable {
  static final TaskCatalog INSTALLED = TaskCatalog.withJars(List.of());

  private static final Federation FEDERATION =
      Federation.of(Site.of("a", 1, 4), Site.of("b", 1, 4));

  private record Alarm(long time, Timer timer) {}

  private final BlockingQueue<Runnable> work = new LinkedBlockingQueue<>();
  private final List<Alarm> alarms = new ArrayList<>();
  private final Map<Address, Machine> machines = new LinkedHashMap<>();
  private final Map<Integer, JavaFlowRunner> runners = new HashMap<>();
  private final List<JobStatus> journal = new ArrayList<>();
  private final List<TaskMail> mail = new ArrayList<>();
  private final List<TaskCatalog> catalogs;
  private final Broker broker;
  private Predicate<TaskMail> lost = unused -> false;
  private long now;

  Cluster() {
    this(INSTALLED, INSTALLED);
  }

  Cluster(TaskCatalog first, TaskCatalog second) {
    catalogs = List.of(first, second);
    Recovery recovery = Recovery.of(FEDERATION.network().longestDelay(), 1);
    broker =
        new Broker(
            new BrokerState(FEDERATION, PolicyPair.DEFAULT),
            new Host(Address.BROKER),
            new Broker.Settings(
                job -> journal.add(job.status()), new MemoryBacklog(), 100, recovery, true));
    start(Address.BROKER, broker);
    PolicyCatalog policies = PolicyCatalog.installed();
    for (int site = 0; site < FEDERATION.size(); site++) {
      startNode(site);
      Host host = new Host(Address.balancer(site));
      start(
          host.self(),
          new Balancer(
              FEDERATION,
              policies,
              policies.choose(PolicyPair.DEFAULT),
              1,
              host,
              new MessagedReports(FEDERATION, host),
              failure -> {
                throw failure;
              }));
    }
    settle();
  }

  void submit(String id, int origin, String task, Map<String, String> arguments) {
    JobOptions.TaskCall call = new JobOptions.TaskCall(task, arguments);
    JobOptions options = JobOptions.builder().task(call).build();
    broker.submit(
        Job.builder().duration(1).origin(origin).options(options).build(id).withArrival(now));
  }

  /** By its return, the node has asked its tasks to halt. */
  void drain(int site, boolean drained) {
    broker.drain(site, drained);
    settle();
  }

  /** Does what a policy's move does. By its return, the node has asked the task to halt. */
  void move(String id, int to) {
    settle();
    until(() -> status(id).state() == JobState.RUNNING);
    // A node does not move a job again in the instant in which it has landed.
    now++;
    JobStatus job = status(id);
    machines
        .get(Address.node(job.site()))
        .receive(Address.balancer(job.site()), new ToNode.Move(job.stamp().serial(), to, null));
  }

  void cancel(String id) {
    broker.cancel(status(id).stamp().serial());
    settle();
  }

  /** The node forgets everything, and starts again. */
  void crashNode(int site) {
    runners.get(site).close();
    settle();
    startNode(site);
  }

  void lose(Predicate<TaskMail> which) {
    lost = which;
  }

  List<TaskMail> mail() {
    return mail;
  }

  List<JobStatus> history(String id) {
    return journal.stream().filter(status -> status.job().id().equals(id)).toList();
  }

  JobStatus status(String id) {
    List<JobStatus> history = history(id);
    return history.get(history.size() - 1);
  }

  JobStatus awaitEnd(String id) {
    until(() -> status(id).state().isEnd());
    return status(id);
  }

  /** Its result, or else why it has none. */
  String awaitOutcome(String id) {
    JobStatus job = awaitEnd(id);
    return job.state() == JobState.COMPLETED ? job.progress().task().result() : job.reason();
  }

  void awaitRunning(String id, int site) {
    until(() -> status(id).state() == JobState.RUNNING && status(id).site() == site);
  }

  /** The first reason that the broker has been given for this job. */
  String awaitReason(String id) {
    until(() -> history(id).stream().anyMatch(status -> status.reason() != null));
    return history(id).stream()
        .filter(status -> status.reason() != null)
        .findFirst()
        .orElseThrow()
        .reason();
  }

  void until(BooleanSupplier done) {
    try {
      while (!done.getAsBoolean()) {
        Runnable next = work.poll(2, TimeUnit.MILLISECONDS);
        if (next == null) {
          tick();
        } else {
          next.run();
        }
      }
    } catch (InterruptedException e) {
      throw new AssertionError("gave up waiting; the journal is " + journal, e);
    }
  }

  @Override
  public void close() {
    runners.values().forEach(JavaFlowRunner::close);
    Steps.forget();
  }

  private void settle() {
    until(work::isEmpty);
  }

  private void tick() {
    now += Recovery.TICK;
    List<Alarm> due = alarms.stream().filter(alarm -> alarm.time() <= now).toList();
    alarms.removeAll(due);
    for (Alarm alarm : due) {
      if (!alarm.timer().obsolete()) {
        alarm.timer().ring();
      }
    }
    machines.values().forEach(Machine::tick);
  }

  private void startNode(int site) {
    Host host = new Host(Address.node(site));
    JavaFlowRunner runner = new JavaFlowRunner(catalogs.get(site), work::add);
    runners.put(site, runner);
    start(host.self(), new Node(FEDERATION, host, new MessagedReports(FEDERATION, host), runner));
  }

  private void start(Address address, Machine machine) {
    machines.put(address, machine);
    machine.start();
  }

  private final class Host implements Environment {
    private final Address self;
    private final long incarnation = now + 1;

    Host(Address self) {
      this.self = self;
    }

    @Override
    public Address self() {
      return self;
    }

    @Override
    public long incarnation() {
      return incarnation;
    }

    @Override
    public void send(Address to, Message message) {
      if (message instanceof TaskMail sent) {
        mail.add(sent);
        if (lost.test(sent)) {
          return;
        }
      }
      work.add(() -> machines.get(to).receive(self, message));
    }

    @Override
    public long messagesSent() {
      return 0;
    }

    @Override
    public long now() {
      return now;
    }

    @Override
    public void at(long time, Timer timer) {
      alarms.add(new Alarm(time, timer));
    }

    @Override
    public void defer(Runnable action) {
      work.add(action);
    }
  }
}

package dev.isobar.balancer;

import dev.isobar.client.PolicyFault;
import dev.isobar.core.balancer.BalancerObserver;
import dev.isobar.core.balancer.PolicyFailure;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Time;
import dev.isobar.core.model.TimeText;
import dev.isobar.kit.Service;
import dev.isobar.kit.host.EventLoop;
import dev.isobar.kit.host.Host;
import dev.isobar.kit.host.Unavailable;
import dev.isobar.kit.wire.FaultReport;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Watches the policies of one incarnation from a thread of its own. It tells the log and the broker
 * of a policy that throws or hangs, and restarts the balancer after a hang.
 */
final class PolicyWatch implements BalancerObserver {
  private static final Logger LOG = LoggerFactory.getLogger(PolicyWatch.class);
  private static final long LOOK_MILLIS = 250;
  private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(10);
  private static final int MAX_REASON_LENGTH = 2000;

  private final Service<?> service;
  private final Host host;
  private final Duration limit;
  private final String site;
  private final Counter failures;
  private final Thread machine = Thread.currentThread();
  private final AtomicLong calls = new AtomicLong();
  private final BlockingQueue<FaultReport> unreported = new ArrayBlockingQueue<>(1);
  private volatile String lastCalled = "";
  private volatile boolean inPolicy;
  private long quietUntil = System.nanoTime();
  private boolean broken;

  private PolicyWatch(Service<?> service, Host host, Duration limit) {
    this.service = service;
    this.host = host;
    this.limit = limit;
    this.site = service.config().federation().site(host.environment().self().site()).name();
    this.failures =
        Counter.builder("isobar.policy.failures")
            .description("Times that a policy threw or hung")
            .register(service.meters());
  }

  /** To be called on the machine's thread. */
  static PolicyWatch start(Service<?> service, Host host, Duration limit) {
    PolicyWatch watch = new PolicyWatch(service, host, limit);
    EventLoop.daemons("policy-watch-").newThread(watch::watch).start();
    return watch;
  }

  @Override
  public void entering(String policy) {
    if (host.isClosed()) {
      throw new Unavailable("it has been given up");
    }
    lastCalled = policy;
    calls.incrementAndGet();
    inPolicy = true;
  }

  @Override
  public void left() {
    inPolicy = false;
  }

  @Override
  public boolean wantsNotes() {
    return true;
  }

  @Override
  public void holdsCall(long time) {
    host.time().expectAnswersWithin(time);
  }

  /** Logs few enough failures that they cannot fill a disk. */
  @Override
  public void policyFailed(PolicyFailure failure) {
    if (host.isClosed()) {
      return;
    }
    failures.increment();
    boolean wasBroken = broken;
    broken = !(failure.getCause() instanceof BadInput);
    if (broken != wasBroken || System.nanoTime() - quietUntil >= 0) {
      quietUntil = System.nanoTime() + QUIET_NANOS;
      LOG.error("{}", failure.getMessage(), broken ? failure.getCause() : null);
    }
    if (broken) {
      unreported.clear();
    }
    unreported.offer(report(lastCalled, String.valueOf(failure.getMessage()), broken));
  }

  /**
   * Counts looks and reads no clock, so a pause of the whole process blames nobody. A policy that
   * sets itself timers of no delay hangs a turn as surely as one that loops.
   */
  private void watch() {
    long turn = -1;
    long callsSeen = 0;
    long stuckMillis = 0;
    try {
      while (machine.isAlive() && (inPolicy || !host.isClosed())) {
        FaultReport report = unreported.poll(LOOK_MILLIS, TimeUnit.MILLISECONDS);
        if (report != null) {
          send(report);
          continue;
        }
        boolean stuck = turn == host.turns() && (inPolicy || callsSeen != calls.get());
        stuckMillis = stuck ? stuckMillis + LOOK_MILLIS : 0;
        turn = host.turns();
        callsSeen = calls.get();
        if (stuckMillis >= limit.toMillis()) {
          giveUp();
          return;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void giveUp() {
    StackTraceElement[] stack = machine.getStackTrace();
    String reason =
        "policy "
            + lastCalled
            + " has hung at site "
            + site
            + " for "
            + TimeText.format(TimeUnit.MICROSECONDS.convert(limit))
            + (stack.length == 0 ? "" : ", in " + stack[0]);
    TimeoutException where = new TimeoutException("the balancer's thread is here");
    where.setStackTrace(stack);
    LOG.error("{}", reason, where);
    failures.increment();
    // First, so that the next incarnation is given the stand-in when it joins.
    send(report(lastCalled, reason, true));
    host.close();
    service.restart(machine);
    endMachineThread();
  }

  /** Nothing that the thread has touched is used again. From Java 20 on it cannot be ended. */
  @SuppressWarnings({"deprecation", "removal"})
  private void endMachineThread() {
    if (!machine.isAlive()) {
      return;
    }
    try {
      machine.stop();
    } catch (UnsupportedOperationException | NoSuchMethodError e) {
      LOG.warn("the hung thread may keep a core busy until this process is restarted");
    }
  }

  private FaultReport report(String policy, String reason, boolean isBroken) {
    String shortened = reason.substring(0, Math.min(reason.length(), MAX_REASON_LENGTH));
    return new FaultReport(
        new PolicyFault(policy, site, Time.toSeconds(host.time().now()), shortened), isBroken);
  }

  private void send(FaultReport report) {
    try {
      service.transport().report(report);
    } catch (Unavailable e) {
      LOG.debug("the policy's next failure will be reported instead: {}", e.getMessage());
    }
  }
}

package dev.isobar.kit.host;

import dev.isobar.client.ModelClock;
import dev.isobar.client.TimeSource;
import dev.isobar.core.link.Endpoint;
import dev.isobar.core.link.Frame;
import dev.isobar.core.message.Address;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Network;
import dev.isobar.core.runtime.Environment;
import dev.isobar.core.runtime.Machine;
import dev.isobar.core.runtime.Recovery;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/**
 * One incarnation of a machine. What the machine sends or answers in a turn leaves only at the end
 * of that turn, after the barrier, where the broker commits its ledger.
 */
public final class Host implements AutoCloseable {
  private static final AtomicLong LAST_INCARNATION = new AtomicLong();
  private static final long ANSWER_LIMIT_SECONDS = 10;

  private final Address self;
  private final ModelClock clock;
  private final TimeSource time;
  private final Network network;
  private final Transport transport;
  private final EventLoop loop;
  private final Recovery recovery;
  private final Endpoint endpoint;
  private final Map<Address, List<FrameBatch.Sent>> unsent = new HashMap<>();
  private final HeldAcknowledgements acknowledgements = new HeldAcknowledgements();
  private final List<Runnable> unanswered = new ArrayList<>();
  private final Map<Thread, CompletableFuture<?>> waiting = new ConcurrentHashMap<>();
  private final List<Runnable> whenClosed = new CopyOnWriteArrayList<>();
  private final AtomicLong turns = new AtomicLong();
  private volatile boolean closed;

  public Host(Transport transport, long incarnation, ModelClock clock, long notBefore) {
    this.self = transport.self();
    this.clock = clock;
    this.time = transport.timeOf(clock);
    this.network = transport.config().federation().network();
    this.transport = transport;
    this.loop = new EventLoop(time, notBefore, transport.lateness()::add);
    this.recovery = Recovery.of(transport.config().scenario().longestDelay(), clock.speed());
    this.endpoint = new Endpoint(self, incarnation, loop, this::hold, recovery);
  }

  /** Wall milliseconds, so that it rises with each restart of a process. */
  public static long nextIncarnation() {
    return LAST_INCARNATION.updateAndGet(last -> Math.max(last + 1, System.currentTimeMillis()));
  }

  /** What to build the machine on. */
  public Environment environment() {
    return endpoint;
  }

  public Recovery recovery() {
    return recovery;
  }

  /** What tells this run from another. For the time, use {@link #time}. */
  public ModelClock clock() {
    return clock;
  }

  public TimeSource time() {
    return time;
  }

  /** Runs the machine on this thread, until it is interrupted or something throws. */
  public void run(Machine machine, Runnable afterTick, Runnable barrier)
      throws InterruptedException {
    endpoint.start(machine);
    loop.run(
        () -> {
          acknowledgements.takeAll(
              (to, frame) ->
                  transport.send(to, clock, List.of(new FrameBatch.Sent(loop.now(), frame))));
          endpoint.tick();
          afterTick.run();
        },
        () -> {
          if (closed) {
            throw new Unavailable("it has been given up");
          }
          barrier.run();
          release();
          turns.incrementAndGet();
        });
  }

  /** Takes a peer's frames, each to be handled when the modelled link has carried it. */
  public void deliver(List<FrameBatch.Sent> frames, FrameFaults faults) {
    FrameBatch.Sent first = frames.get(0);
    post(
        () -> frames.forEach(sent -> carry(sent, faults)),
        frames.size(),
        first.at() + first.frame().from().delayTo(self, network));
  }

  /** What to put in the answer to a request of this peer. */
  public Optional<FrameBatch.Sent> takeAcknowledgement(Address peer) {
    return acknowledgements.take(peer).map(frame -> new FrameBatch.Sent(time.now(), frame));
  }

  /** Takes what a peer put in an answer. Only a tick looks for what is not acknowledged. */
  public void deliverAcknowledgement(FrameBatch.Sent sent, FrameFaults faults) {
    loop.postForNextTurn(() -> carry(sent, faults));
  }

  /**
   * Runs an operation on the machine's thread, and returns its answer once that may leave. An
   * operation that throws {@link BadInput} or {@link Overloaded} must have changed nothing.
   *
   * @param weight how many jobs it carries, at least 1
   */
  public <T> T ask(int weight, Supplier<T> operation) {
    CompletableFuture<Supplier<T>> answer = new CompletableFuture<>();
    waiting.put(Thread.currentThread(), answer);
    try {
      post(() -> answer(operation, answer), weight, time.now());
      return answer.get(ANSWER_LIMIT_SECONDS, TimeUnit.SECONDS).get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw unconfirmed();
    } catch (ExecutionException | TimeoutException e) {
      throw unconfirmed();
    } finally {
      waiting.remove(Thread.currentThread());
    }
  }

  /** Ends this incarnation from another thread. */
  public void abandon(RuntimeException reason) {
    loop.post(
        () -> {
          throw reason;
        },
        0);
  }

  /** Runs an action on the machine's thread. It is never refused, so the caller needs a bound. */
  public void later(Runnable action) {
    loop.post(action, 0);
  }

  /** For stopping the threads that belong to this incarnation. */
  public void whenClosed(Runnable action) {
    whenClosed.add(action);
  }

  /** How many turns the machine has finished. It takes at least one in each tick. */
  public long turns() {
    return turns.get();
  }

  public boolean isClosed() {
    return closed;
  }

  @Override
  public void close() {
    closed = true;
    loop.close();
    whenClosed.forEach(Runnable::run);
    waiting.values().forEach(answer -> answer.completeExceptionally(unconfirmed()));
  }

  private <T> void answer(Supplier<T> operation, CompletableFuture<Supplier<T>> answer) {
    try {
      T value = operation.get();
      unanswered.add(() -> answer.complete(() -> value));
    } catch (BadInput | Overloaded refusal) {
      unanswered.add(
          () ->
              answer.complete(
                  () -> {
                    throw refusal;
                  }));
    }
  }

  private void post(Runnable action, int weight, long dueSince) {
    if (closed) {
      throw new Unavailable("the service is restarting");
    }
    if (!loop.post(action, weight, dueSince)) {
      throw new Overloaded("too many requests are waiting");
    }
  }

  private void carry(FrameBatch.Sent sent, FrameFaults faults) {
    Frame frame = sent.frame();
    // Counted from the sending, so that HTTP's own delay hides within the link's.
    long due = Math.min(sent.at(), loop.now()) + frame.from().delayTo(self, network);
    faults.carry(
        frame.from(),
        self,
        extra -> {
          if (due + extra <= loop.now()) {
            endpoint.receive(frame);
          } else {
            loop.at(due + extra, () -> loop.defer(() -> endpoint.receive(frame)));
          }
        });
  }

  private void hold(Address to, Frame frame) {
    unsent
        .computeIfAbsent(to, peer -> new ArrayList<>())
        .add(new FrameBatch.Sent(loop.now(), frame));
  }

  private void release() {
    unsent.forEach(
        (to, frames) -> {
          if (!acknowledgements.offer(to, frames)) {
            transport.send(to, clock, frames);
          }
        });
    unsent.clear();
    unanswered.forEach(Runnable::run);
    unanswered.clear();
  }

  private static Unavailable unconfirmed() {
    return new Unavailable(
        "the request could not be confirmed; sending it again is safe if each job has an id");
  }
}

package dev.isobar.tasks;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.message.TaskMail;
import dev.isobar.core.message.Ticket;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.JobOptions.TaskCall;
import dev.isobar.core.node.TaskRunner;
import dev.isobar.core.node.TaskRunner.Listener;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.commons.javaflow.api.Continuation;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One run of a task on one node, on a thread of its own. This object's lock guards all that the
 * task's thread and the node's share, and is never held while the task's code runs.
 */
final class TaskRun implements TaskRunner.Running {
  static final int MAX_REASON_CHARS = 500;
  private static final Logger LOG = LoggerFactory.getLogger(TaskRun.class);

  private final Ticket ticket;
  private final TaskCall call;
  private final TaskCatalog catalog;
  private final Departures departures;
  private final Executor nodeThread;
  private final Listener listener;

  /**
   * Null while the task is being written to a snapshot or read from one. Mail is then dropped, and
   * so nothing is acknowledged that the snapshot lacks.
   */
  private @Nullable Mailbox mailbox;

  private volatile @Nullable Thread thread;
  private volatile boolean captureWanted;
  private volatile boolean over;

  TaskRun(
      Ticket ticket,
      TaskCatalog catalog,
      Departures departures,
      Executor nodeThread,
      Listener listener) {
    this.ticket = ticket;
    this.call = requireNonNull(ticket.options().task());
    this.catalog = catalog;
    this.departures = departures;
    this.nodeThread = nodeThread;
    this.listener = listener;
  }

  // Called on the node's thread.

  @Override
  public synchronized void capture() {
    captureWanted = true;
    notifyAll();
  }

  @Override
  public synchronized void deliver(TaskMail mail) {
    if (mailbox == null || over) {
      return;
    }
    try {
      post(mailbox.accept(mail));
      notifyAll();
    } catch (BadInput e) {
      fail(e);
    }
  }

  @Override
  public synchronized void tick() {
    if (mailbox != null) {
      mailbox.repeats().forEach(this::post);
    }
  }

  @Override
  public synchronized void stop() {
    over = true;
    notifyAll();
    Thread running = thread;
    if (running != null) {
      running.interrupt();
    }
  }

  synchronized void fail(Throwable thrown) {
    boolean explained = thrown instanceof BadInput || thrown instanceof Immovable;
    if (!explained && !over) {
      LOG.warn("The task of job {} failed", ticket.id(), thrown);
    }
    String reason = "task " + call.name() + ": " + (explained ? thrown.getMessage() : thrown);
    end(node -> node.failed(shortened(reason)));
  }

  // Called on the task's thread.

  /** Runs the task on the calling thread, until it has ended or left. */
  void live() {
    thread = Thread.currentThread();
    try {
      InstalledTask task = catalog.find(call.name());
      Thread.currentThread().setContextClassLoader(task.loader());
      Snapshot state = initialState(task);
      state.flow().context().attach(this);
      for (Continuation stack = state.stack(); stack != null; ) {
        open(state.mailbox());
        stack = stack.resume();
        if (stack != null && leave(new Snapshot(state.flow(), stack, state.mailbox()), task)) {
          return;
        }
      }
      String result = state.flow().outcome();
      end(node -> node.completed(result));
    } catch (Throwable thrown) {
      fail(thrown);
    }
  }

  /** Whether the task is to be captured, and can be at this point. */
  boolean shouldSuspend() {
    if (!Thread.currentThread().equals(thread)) {
      throw new BadInput("only its own thread may call its context");
    }
    requireWanted();
    if (!captureWanted) {
      return false;
    }
    try {
      CallChain.requireInstrumented();
      return true;
    } catch (Immovable e) {
      stay(e);
      return false;
    }
  }

  /** Returns false if the task should pass a checkpoint, and then try again. */
  synchronized boolean send(String to, String text) {
    TaskMail letter = openMailbox().send(to, text);
    post(letter);
    return doneOrWait(letter != null);
  }

  synchronized @Nullable Letter receive(@Nullable String from) {
    Letter letter = openMailbox().take(from);
    return doneOrWait(letter != null) ? letter : null;
  }

  synchronized boolean finishMail() {
    return doneOrWait(openMailbox().finish());
  }

  private Snapshot initialState(InstalledTask task) throws Immovable {
    String snapshot = ticket.progress().task().snapshot();
    if (snapshot != null) {
      return Snapshot.read(snapshot, task);
    }
    Flow flow = new Flow(task.instances().get(), new TaskContext(ticket.id(), call.arguments()));
    return new Snapshot(flow, flow.begin(), new Mailbox(ticket.id(), ticket.progress().started()));
  }

  private boolean leave(Snapshot state, InstalledTask task) throws InterruptedException {
    synchronized (this) {
      mailbox = null;
    }
    try {
      String snapshot = state.write(task);
      TimeUnit.NANOSECONDS.sleep(departures.book(System.nanoTime(), snapshot.length()));
      end(node -> node.captured(snapshot));
      return true;
    } catch (Immovable e) {
      stay(e);
      return false;
    }
  }

  private synchronized void stay(Immovable cause) {
    captureWanted = false;
    tell(node -> node.notCaptured(shortened(cause.reason())));
  }

  private synchronized void open(Mailbox restored) {
    requireWanted();
    mailbox = restored;
    tick();
  }

  private Mailbox openMailbox() {
    return requireNonNull(mailbox);
  }

  @SuppressWarnings("WaitNotInLoop") // The loops are in TaskContext, around a checkpoint.
  private synchronized boolean doneOrWait(boolean done) {
    if (!done && !captureWanted && !over) {
      try {
        wait();
      } catch (InterruptedException e) {
        requireWanted();
        throw new BadInput("its thread was interrupted", e);
      }
    }
    return done;
  }

  private void requireWanted() {
    if (over) {
      throw new Stopped();
    }
  }

  // Called on either thread.

  private void post(@Nullable TaskMail mail) {
    if (mail != null) {
      tell(node -> node.post(mail));
    }
  }

  private synchronized void end(Consumer<Listener> news) {
    tell(news);
    stop();
  }

  /** Under the lock, so that the node hears of things in the order in which they happened. */
  private synchronized void tell(Consumer<Listener> news) {
    if (!over) {
      nodeThread.execute(() -> news.accept(listener));
    }
  }

  private static String shortened(String reason) {
    return reason.length() <= MAX_REASON_CHARS
        ? reason
        : reason.substring(0, MAX_REASON_CHARS - 3) + "...";
  }

  /** Unwinds a task that is no longer wanted. An error, so that it passes its catch clauses. */
  private static final class Stopped extends Error {
    private static final long serialVersionUID = 1;
  }
}

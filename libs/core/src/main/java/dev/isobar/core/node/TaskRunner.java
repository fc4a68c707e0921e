package dev.isobar.core.node;

import dev.isobar.core.message.TaskMail;
import dev.isobar.core.message.Ticket;
import org.jspecify.annotations.Nullable;

/**
 * Runs the real code of jobs that name a task. A node calls it on its own thread, and must be
 * called back there, never from within one of its calls.
 */
public interface TaskRunner {
  /** Starts a job's task, or resumes it from the snapshot in its progress. */
  Running start(Ticket ticket, Listener listener);

  /** Why this snapshot could not be resumed here, or null if it could. */
  @Nullable String objectionTo(String snapshot);

  /** One task that has been started. */
  interface Running {
    /** Asks it to halt at its next checkpoint. The listener hears whether it did. */
    void capture();

    void deliver(TaskMail mail);

    /** Called once a {@link dev.isobar.core.runtime.Recovery#TICK}. */
    void tick();

    /** Stops it and discards its state. */
    void stop();
  }

  /** What a task tells its node. */
  interface Listener {
    void completed(String result);

    void failed(String reason);

    /** It has stopped on this node, and can be resumed from the snapshot. */
    void captured(String snapshot);

    /** It could not be captured, and keeps running on this node. */
    void notCaptured(String reason);

    void post(TaskMail mail);
  }
}

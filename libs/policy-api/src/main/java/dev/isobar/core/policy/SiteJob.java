package dev.isobar.core.policy;

import dev.isobar.core.model.Input;
import java.util.List;

/**
 * A job on a balancer's own site.
 *
 * @param since when it started running here, or joined the queue
 */
public record SiteJob(JobView job, boolean running, long since) {
  /** What a move from its site {@code here} would carry: its memory if it runs, else its inputs. */
  public List<Input> inputs(int here) {
    if (!running) {
      return job.inputs();
    }
    double memory = job.options().memory();
    return memory == 0 ? List.of() : List.of(new Input(here, memory));
  }

  /** Whether a policy may move it: a running call or a pinned job stays where it is. */
  public boolean movable() {
    return !(running && job.call()) && !job.options().pinned();
  }
}

package dev.isobar.policies.csp;

import dev.isobar.core.policy.PolicyMessage;
import java.util.List;
import java.util.Set;

/** What the sites and the migration manager tell each other. */
public sealed interface Protocol extends PolicyMessage {
  /** A job that talks is on its way to the receiver, which should start measuring. */
  record Watch() implements Protocol {}

  /** To the manager: what the sender's jobs sent in the last window. Receivers count nothing. */
  record Traffic(List<Flow> flows) implements Protocol {}

  /** From the manager: asks every site which of these jobs it runs. */
  record Survey(long number, Set<String> jobs) implements Protocol {}

  /** The answer: those jobs, some others that could make room for them, and the site's demand. */
  record Census(long number, long demand, List<RunningJob> jobs) implements Protocol {}

  /** Messages from one job to another, by their ids. */
  record Flow(String from, String to, double messages) {}

  /**
   * A running job.
   *
   * @param cores the capacity that it holds, in millionths of a core
   * @param barred the sites that cannot run it
   */
  record RunningJob(long serial, String id, long cores, boolean movable, List<Integer> barred) {}
}

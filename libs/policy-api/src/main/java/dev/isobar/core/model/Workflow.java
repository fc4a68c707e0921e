package dev.isobar.core.model;

/**
 * The workflow that a job is stated to be part of.
 *
 * @param size how many jobs it has in all, which only a scenario knows ahead; otherwise {@link
 *     #AS_SUBMITTED}. The broker waits for that many before it counts the workflow as ended
 */
public record Workflow(String name, int size) {
  public static final int AS_SUBMITTED = 0;

  public Workflow {
    Job.requireText("workflow", name);
  }

  public static Workflow named(String name) {
    return new Workflow(name, AS_SUBMITTED);
  }
}

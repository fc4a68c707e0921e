package dev.isobar.core.message;

import dev.isobar.core.model.Input;
import dev.isobar.core.model.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * Where a job's data lies, and what moving it has taken so far.
 *
 * @param handedOver what the jobs that it is after have left for it
 * @param inputsAt the site that last fetched all its inputs, or {@link #NOWHERE}
 * @param memoryAt the site that has its memory, or {@link #NOWHERE} if this attempt has not run
 * @param underWay whether it is waiting for a transfer now
 * @param beforeStart how long it waited for transfers before it first ran
 * @param afterStart the same since then, when it migrated or was started again
 * @param megabytes of the transfers that were completed
 */
public record Transfers(
    List<Input> handedOver,
    int inputsAt,
    int memoryAt,
    boolean underWay,
    long beforeStart,
    long afterStart,
    double megabytes) {
  public static final int NOWHERE = -1;
  public static final Transfers NONE = of(List.of());

  /** Of a job that has not been handed out yet. */
  public static Transfers of(List<Input> handedOver) {
    return new Transfers(List.copyOf(handedOver), NOWHERE, NOWHERE, false, 0, 0, 0);
  }

  /** What must reach the job's next site: its memory if it has run, else its inputs. */
  public List<Input> inputs(Job job, int home) {
    if (memoryAt != NOWHERE) {
      double memory = job.options().memory();
      return memory == 0 ? List.of() : List.of(new Input(memoryAt, memory));
    }
    if (job.options().data() == 0) {
      return handedOver;
    }
    List<Input> inputs = new ArrayList<>(handedOver.size() + 1);
    inputs.add(new Input(home, job.options().data()));
    inputs.addAll(handedOver);
    return List.copyOf(inputs);
  }

  /**
   * The same, with each place's number replaced. {@link #NOWHERE} is passed to the function too.
   */
  public Transfers withPlaces(IntUnaryOperator place) {
    return new Transfers(
        handedOver.stream()
            .map(input -> new Input(place.applyAsInt(input.site()), input.megabytes()))
            .toList(),
        place.applyAsInt(inputsAt),
        place.applyAsInt(memoryAt),
        underWay,
        beforeStart,
        afterStart,
        megabytes);
  }

  /** For a new attempt, which fetches its inputs again. */
  Transfers restarted() {
    return new Transfers(handedOver, NOWHERE, NOWHERE, false, beforeStart, afterStart, megabytes);
  }
}

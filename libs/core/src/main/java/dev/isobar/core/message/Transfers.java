package dev.isobar.core.message;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Input;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;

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
    if (hasRun()) {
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

  /** Like {@link #inputs}, and empty for the site that has fetched them already. */
  public List<Input> missingAt(int place, Job job, int home) {
    return mustFetchAt(place, job) ? inputs(job, home) : List.of();
  }

  /** Whether this place would have to fetch the job's inputs, if it has any. */
  public boolean mustFetchAt(int place, Job job) {
    return job.kind() != JobKind.VOIP && (hasRun() || place != inputsAt);
  }

  /** Whether it has run in this attempt, and so needs only its memory. */
  public boolean hasRun() {
    return memoryAt != NOWHERE;
  }

  /** All the time that it has waited for transfers. */
  public long time() {
    return beforeStart + afterStart;
  }

  /** Whether there is any transfer to count. */
  public boolean any() {
    return time() > 0 || megabytes > 0;
  }

  /** What it waits for at this place, in words. */
  public String describeAt(int place, Job job, int home, Federation federation) {
    return (hasRun() ? "its memory, " : "its inputs, ")
        + Input.totalsBySite(missingAt(place, job, home)).stream()
            .filter(input -> federation.network().takesTime(input, place))
            .map(
                input ->
                    String.format(
                        Locale.ROOT,
                        "%,.1f MB from %s",
                        input.megabytes(),
                        federation.placeName(input.site())))
            .collect(Collectors.joining(" and "));
  }

  public Transfers ranAt(int site) {
    return new Transfers(handedOver, inputsAt, site, underWay, beforeStart, afterStart, megabytes);
  }

  public Transfers begun() {
    return new Transfers(handedOver, inputsAt, memoryAt, true, beforeStart, afterStart, megabytes);
  }

  /** Adds to the time that it has waited, before it first {@code started} or since. */
  public Transfers waited(long time, boolean started) {
    return new Transfers(
        handedOver,
        inputsAt,
        memoryAt,
        underWay,
        beforeStart + (started ? 0 : time),
        afterStart + (started ? time : 0),
        megabytes);
  }

  public Transfers stopped() {
    return new Transfers(handedOver, inputsAt, memoryAt, false, beforeStart, afterStart, megabytes);
  }

  public Transfers arrivedAt(int place, double fetched) {
    return new Transfers(
        handedOver,
        place,
        hasRun() ? place : NOWHERE,
        false,
        beforeStart,
        afterStart,
        megabytes + fetched);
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

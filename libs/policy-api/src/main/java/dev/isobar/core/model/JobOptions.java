package dev.isobar.core.model;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The fields that most jobs leave out, kept apart so that a plain job stays small.
 *
 * @param deadline how long after its arrival it should have completed, or {@link Time#UNSET}
 * @param requires features that a site must have
 * @param pinned whether it must run at its home site and stay there
 * @param talksTo messages a second that it sends to other jobs, by their id, while it runs
 * @param task installed code to run on a live node
 * @param memory megabytes held while it runs
 * @param bandwidth megabits a second held while it runs
 * @param codec a call's codec
 * @param data megabytes at its home that must reach its site before it starts
 * @param after the jobs that must complete first, by id, with the megabytes that each hands over
 * @param workflow as stated; the broker names one for jobs that {@code after} connects
 * @param gpus whole GPUs held while it runs
 * @param lease of a call with no stated duration: how long it lasts unless it is hung up or
 *     renewed. Otherwise, and in what a policy sees, {@link Time#UNSET}
 * @param otherCodec the name of a codec that is {@link Codec#OTHER}
 */
public record JobOptions(
    long deadline,
    List<String> requires,
    boolean pinned,
    Map<String, Double> talksTo,
    @Nullable TaskCall task,
    double memory,
    double bandwidth,
    Codec codec,
    double data,
    Map<String, Double> after,
    @Nullable Workflow workflow,
    int gpus,
    long lease,
    @Nullable String otherCodec) {

  public static final int MAX_GPUS = 100_000_000;
  private static final int MAX_ENTRIES = 1000;

  public static final JobOptions NONE =
      new JobOptions(Time.UNSET, List.of(), false, Map.of(), null, 0, 0, Codec.G711);

  /** The name of a class that the operator installed on the nodes, and what to hand it. */
  public record TaskCall(String name, Map<String, String> arguments) {}

  public JobOptions {
    if (deadline != Time.UNSET) {
      InvalidField.requireTime("deadline", deadline);
    }
    InvalidField.require(requires.size() <= MAX_ENTRIES, "requires", "has over 1000 entries");
    InvalidField.require(talksTo.size() <= MAX_ENTRIES, "talksTo", "has over 1000 entries");
    for (String feature : requires) {
      Job.requireText("requires", feature);
    }
    for (Map.Entry<String, Double> peer : talksTo.entrySet()) {
      Job.requireText("talksTo", peer.getKey());
      InvalidField.requireBetween("talksTo", peer.getValue(), 0, 1e9);
    }
    if (task != null) {
      Job.requireText("task.name", task.name());
    }
    InvalidField.requireBetween("memory", memory, 0, 1e12);
    InvalidField.requireBetween("bandwidth", bandwidth, 0, 1e9);
    InvalidField.requireBetween("gpus", gpus, 0, MAX_GPUS);
    InvalidField.requireBetween("data", data, 0, Input.MAX_MEGABYTES);
    if (lease != Time.UNSET) {
      InvalidField.require(lease > 0, "lease", "must be above 0");
      InvalidField.requireTime("lease", lease);
    }
    if (otherCodec != null) {
      Job.requireText("codec", otherCodec);
    }
    requires = List.copyOf(requires);
    // Sorted, because the order of Map.copyOf differs between runs.
    talksTo = talksTo.isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(talksTo));
    after = After.of(after);
  }

  /** {@link #after}, to be read by position. */
  public After parents() {
    return After.of(after);
  }

  /** Whether it names other jobs in {@code after}, or a workflow. */
  public boolean inWorkflow() {
    return !plain() && (workflow != null || !after.isEmpty());
  }

  /** Options with every other field at its default. */
  public JobOptions(
      long deadline,
      List<String> requires,
      boolean pinned,
      Map<String, Double> talksTo,
      @Nullable TaskCall task,
      double memory,
      double bandwidth,
      Codec codec) {
    this(
        deadline,
        requires,
        pinned,
        talksTo,
        task,
        memory,
        bandwidth,
        codec,
        0,
        After.NONE,
        null,
        0,
        Time.UNSET,
        null);
  }

  /**
   * A quick test that lets most jobs skip every check of their options. It may err toward false.
   */
  @SuppressWarnings("ReferenceEquality")
  public boolean plain() {
    return this == NONE;
  }

  /** The codec as users write it. */
  public String codecName() {
    return otherCodec == null ? Labels.of(codec) : otherCodec;
  }

  public JobOptions withoutLease() {
    return lease == Time.UNSET ? this : toBuilder().lease(Time.UNSET).build();
  }

  /** The same options, for when every job's id gets this prefix. */
  public JobOptions withPeersPrefixed(String prefix) {
    return prefix.isEmpty() ? this : withNames(prefix::concat);
  }

  /** The same options, with every id of a job and the workflow's name changed in this way. */
  public JobOptions withNames(UnaryOperator<String> rename) {
    if (talksTo.isEmpty() && !inWorkflow()) {
      return this;
    }
    Map<String, Double> peers = new TreeMap<>();
    talksTo.forEach((id, rate) -> peers.put(rename.apply(id), rate));
    After parents = parents();
    return toBuilder()
        .talksTo(peers)
        .after(parents.renamed(index -> rename.apply(parents.id(index))))
        .workflow(
            workflow == null ? null : new Workflow(rename.apply(workflow.name()), workflow.size()))
        .build();
  }

  /** A builder that starts from the defaults. */
  public static Builder builder() {
    return new Builder(NONE);
  }

  /** A builder that starts from these options. */
  public Builder toBuilder() {
    return new Builder(this);
  }

  /** Sets options by name, in the record's units. */
  public static final class Builder {
    private long deadline;
    private List<String> requires;
    private boolean pinned;
    private Map<String, Double> talksTo;
    private @Nullable TaskCall task;
    private double memory;
    private double bandwidth;
    private Codec codec;
    private int gpus;
    private double data;
    private long lease;
    private @Nullable String otherCodec;
    private Map<String, Double> after;
    private @Nullable Workflow workflow;

    private Builder(JobOptions from) {
      deadline = from.deadline;
      requires = from.requires;
      pinned = from.pinned;
      talksTo = from.talksTo;
      task = from.task;
      memory = from.memory;
      bandwidth = from.bandwidth;
      codec = from.codec;
      gpus = from.gpus;
      data = from.data;
      lease = from.lease;
      otherCodec = from.otherCodec;
      after = from.after;
      workflow = from.workflow;
    }

    public Builder deadline(long value) {
      deadline = value;
      return this;
    }

    public Builder requires(List<String> value) {
      requires = value;
      return this;
    }

    public Builder pinned(boolean value) {
      pinned = value;
      return this;
    }

    public Builder talksTo(Map<String, Double> value) {
      talksTo = value;
      return this;
    }

    public Builder task(@Nullable TaskCall value) {
      task = value;
      return this;
    }

    public Builder memory(double value) {
      memory = value;
      return this;
    }

    public Builder bandwidth(double value) {
      bandwidth = value;
      return this;
    }

    public Builder codec(Codec value) {
      codec = value;
      otherCodec = null;
      return this;
    }

    /** Takes any name, as {@link Codec#named} does. */
    public Builder codecName(String name) {
      codec = Codec.named(name);
      otherCodec = codec == Codec.OTHER ? name : null;
      return this;
    }

    public Builder lease(long value) {
      lease = value;
      return this;
    }

    public Builder gpus(int value) {
      gpus = value;
      return this;
    }

    public Builder data(double value) {
      data = value;
      return this;
    }

    public Builder after(Map<String, Double> value) {
      after = value;
      return this;
    }

    public Builder workflow(@Nullable Workflow value) {
      workflow = value;
      return this;
    }

    /** Throws {@link InvalidField} for a bad option. */
    public JobOptions build() {
      JobOptions options =
          new JobOptions(
              deadline,
              requires,
              pinned,
              talksTo,
              task,
              memory,
              bandwidth,
              codec,
              data,
              after,
              workflow,
              gpus,
              lease,
              otherCodec);
      return !options.inWorkflow() && options.equals(NONE) ? NONE : options;
    }
  }
}

package dev.isobar.client;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.isobar.core.field.LabelOf;
import dev.isobar.core.model.JobState;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job as the API shows it: the fields that it was sent with, and what has become of it. Times are
 * seconds of model time.
 *
 * @param site where it is or ended; null while it is at none
 * @param address that site's, if it states one
 * @param leaseEnd when a call with no duration expires, unless it is hung up or renewed first
 * @param expired whether it is a call that completed because its lease ran out
 * @param foundNoRoom whether a site that took it could not start it at once
 * @param dependencies null for a job of no workflow
 * @param transfer null if it has waited for no data
 * @param result what its task returned
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
@Schema(name = "Job")
public record JobResponse(
    @JsonUnwrapped JobRequest fields,
    @LabelOf(JobState.class) String state,
    @JsonInclude @Nullable String site,
    @Nullable String address,
    String home,
    int attempt,
    double arrival,
    @Nullable Double start,
    @Nullable Double end,
    @Nullable Double leaseEnd,
    boolean expired,
    @Nullable Double waitSeconds,
    @Nullable Double flowSeconds,
    boolean foundNoRoom,
    int migrations,
    @Nullable Dependencies dependencies,
    @Nullable Transfer transfer,
    double cost,
    @Nullable Double rating,
    @Nullable Double mos,
    @Nullable String reason,
    @Nullable String result,
    List<Entry> history) {

  /**
   * Its workflow, stated or not, and its wait for the jobs that it is after.
   *
   * @param waitSeconds from its arrival until they had all completed; null unless they have
   * @param waitedFor the last of them to complete if it had to wait, or the one that cancelled it
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Dependencies(
      String workflow, @Nullable Double waitSeconds, @Nullable String waitedFor) {}

  /**
   * How long it has waited for its inputs and its memory, and what has fully arrived.
   *
   * @param secondsBeforeStart the part of {@code seconds} that came before it first ran
   */
  public record Transfer(double seconds, double secondsBeforeStart, double megabytes) {}

  /** One step of a job's history. The note is the policy's reason for the site. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Entry(
      double at,
      @LabelOf(JobState.class) String state,
      @JsonInclude @Nullable String site,
      int attempt,
      @Nullable String reason,
      @Nullable String note) {}
}

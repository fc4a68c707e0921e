package dev.isobar.client;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.isobar.core.field.LabelOf;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A what-if study as it stands.
 *
 * @param progress the share of its runs that are done
 * @param error why it has failed
 * @param result null until it is done
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
@Schema(name = "WhatIf")
public record WhatIfResponse(
    String id,
    @LabelOf(WhatIfResponse.State.class) String state,
    double progress,
    double from,
    double to,
    @Nullable String error,
    @Nullable Answer result) {

  /** Only the first ever changes. */
  public enum State {
    RUNNING,
    DONE,
    FAILED,
    CANCELLED
  }

  /**
   * Figures go by their paths in a result, and one that is not known is left out.
   *
   * @param actual what really happened
   * @param policies best first
   * @param best null if no policy meets the goals
   * @param findings as {@code compare --json} prints them
   * @param report the path of their page
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  @Schema(name = "WhatIfAnswer")
  public record Answer(
      Map<String, Double> actual,
      List<Entry> policies,
      @Nullable String best,
      Replay replay,
      JsonNode findings,
      String report) {}

  /**
   * One policy, with the means of its runs.
   *
   * @param change the body of the {@code PUT /policy} that applies it
   */
  @Schema(name = "WhatIfEntry")
  public record Entry(
      String label,
      boolean inForce,
      boolean meetsGoals,
      Map<String, Double> figures,
      JsonNode change) {}

  /**
   * How close the replay of the policy in force came to what really happened.
   *
   * @param energyErrorShare the replay's energy over the real one, less 1; null if that is not
   *     known
   * @param rankedErrorShare the same for the figure that is ranked by
   * @param leadWithinError whether the winner leads another policy by less than that error
   * @param policyChanged whether the policies were changed between the replay's start and its end
   * @param federationChanged whether the federation has changed since the range began
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  @Schema(name = "WhatIfReplay")
  public record Replay(
      String label,
      @Nullable Double energyErrorShare,
      @Nullable Double rankedErrorShare,
      boolean leadWithinError,
      boolean policyChanged,
      boolean federationChanged,
      String sentence) {}
}

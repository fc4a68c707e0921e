package dev.isobar.client;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.isobar.core.field.LabelOf;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobState;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** One event of {@code GET /events}. {@code from} is the site that the job has just left. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@Schema(name = "Event")
public record EventResponse(
    String job,
    @LabelOf(JobKind.class) String kind,
    @LabelOf(JobState.class) String state,
    @JsonInclude @Nullable String site,
    @Nullable String from,
    String home,
    int attempt,
    double arrival,
    double at,
    @Nullable String reason) {}

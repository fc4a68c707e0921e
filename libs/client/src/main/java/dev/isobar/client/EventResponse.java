package dev.isobar.client;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** One event of {@code GET /events}. {@code from} is the site that the job has just left. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@Schema(name = "Event")
public record EventResponse(
    String job,
    String kind,
    String state,
    @JsonInclude @Nullable String site,
    @Nullable String from,
    String home,
    int attempt,
    double arrival,
    double at,
    @Nullable String reason) {}

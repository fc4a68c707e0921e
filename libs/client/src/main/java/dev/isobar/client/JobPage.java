package dev.isobar.client;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code GET /jobs} answers.
 *
 * @param next the next page's {@code after}, or null on the last page
 */
@Schema(name = "Page")
public record JobPage(List<JobResponse> jobs, @Nullable String next) {}

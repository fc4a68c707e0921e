package dev.isobar.client;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The body of {@code POST /jobs/batch}. The broker refuses a null. */
public record BatchRequest(@Nullable List<JobRequest> jobs) {}

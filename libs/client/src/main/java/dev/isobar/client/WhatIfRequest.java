package dev.isobar.client;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The body of {@code POST /what-if}. What is null takes its default.
 *
 * @param policies each as {@code compare --policies} takes it
 * @param from model time, in seconds
 * @param rank as {@code compare --rank} takes it
 * @param goals each as {@code compare --goal} takes it
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record WhatIfRequest(
    List<String> policies,
    @Nullable Double from,
    @Nullable Double to,
    @Nullable String rank,
    @Nullable List<String> goals,
    @Nullable Integer seeds) {

  public static WhatIfRequest of(double from, double to, String... policies) {
    return new WhatIfRequest(List.of(policies), from, to, null, null, null);
  }
}

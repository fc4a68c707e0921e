package dev.isobar.client;

import java.time.Duration;

/** Where the REST API is served. */
public final class Api {
  public static final String ROOT = "/api/v1";

  /** The longest that a submission may wait for its job to start. */
  public static final Duration MAX_WAIT = Duration.ofSeconds(30);

  private Api() {}
}

package dev.isobar.client;

/** Where the REST API is served. */
public final class Api {
  public static final String ROOT = "/api/v1";

  private Api() {}
}

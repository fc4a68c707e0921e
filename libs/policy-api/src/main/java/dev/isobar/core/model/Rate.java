package dev.isobar.core.model;

/** A rate that a site or an external cloud may state. One that is not stated is not known. */
public enum Rate {
  PRICE("price"),
  ELECTRICITY_PRICE("electricityPrice"),
  CARBON("carbon");

  private final String key;

  Rate(String key) {
    this.key = key;
  }

  /** As scenarios spell it. */
  public String key() {
    return key;
  }
}

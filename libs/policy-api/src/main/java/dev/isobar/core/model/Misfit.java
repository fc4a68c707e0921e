package dev.isobar.core.model;

/** Why a site can never run a job. */
public enum Misfit {
  CORES("it needs more cores than the site has"),
  CALL_SIZE("the call needs more than one server may give to calls"),
  CALL_DELAY("the site is beyond a call's delay limit"),
  PINNED("it is pinned to its home site"),
  MEMORY("it needs more memory than the site has"),
  BANDWIDTH("it needs more bandwidth than the site has"),
  FEATURES("the site lacks a feature that it requires"),
  GPUS("it needs more GPUs than the site has");

  private final String reason;

  Misfit(String reason) {
    this.reason = reason;
  }

  public String reason() {
    return reason;
  }
}

package dev.isobar.scenario.workload;

/**
 * The presumption that a trace's times and ids only rise. Checking that beforehand reads the file
 * twice, which slows a run of a million rows by a tenth or more.
 */
public final class PresumedOrder {
  private volatile boolean holds = true;

  public boolean holds() {
    return holds;
  }

  /** Records a row that is out of order. The stream that found it ends there. */
  public void refute() {
    holds = false;
  }
}

package dev.isobar.core.load;

/**
 * What some jobs would hold if they ran at speed 1, multiplied by their seconds.
 *
 * @param coreSeconds of calls and batch jobs together
 */
public record OfferedWork(double coreSeconds, Occupancy calls, Occupancy batch) {
  public static final OfferedWork NONE = new OfferedWork(0, Occupancy.NONE, Occupancy.NONE);

  public OfferedWork plus(OfferedWork other) {
    return new OfferedWork(
        coreSeconds + other.coreSeconds, calls.plus(other.calls), batch.plus(other.batch));
  }

  public OfferedWork times(double factor) {
    return new OfferedWork(factor * coreSeconds, calls.times(factor), batch.times(factor));
  }
}

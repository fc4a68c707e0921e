package dev.isobar.core.model;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Data that must reach a job's site before the job can start there.
 *
 * @param site where it lies, counting external clouds after the sites
 */
public record Input(int site, double megabytes) {
  public static final double MAX_MEGABYTES = 1e12;

  /** The same data, as one input for each site that has any. */
  public static List<Input> totalsBySite(List<Input> inputs) {
    if (inputs.size() < 2) {
      return inputs;
    }
    Map<Integer, Double> totals = new TreeMap<>();
    inputs.forEach(input -> totals.merge(input.site, input.megabytes, Double::sum));
    return totals.entrySet().stream().map(sum -> new Input(sum.getKey(), sum.getValue())).toList();
  }
}

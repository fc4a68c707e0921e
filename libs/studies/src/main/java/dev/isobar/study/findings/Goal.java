package dev.isobar.study.findings;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.Time;
import dev.isobar.core.model.TimeText;
import dev.isobar.scenario.yaml.Scalars;
import dev.isobar.text.Unit;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A limit on a figure, which an entry must meet to be best.
 *
 * @param limit in the figure's unit in JSON, and itself within the goal
 */
public record Goal(Metric metric, double limit) {
  private static final Pattern FORM = Pattern.compile("([^<>]*)([<>]=)(.+)", Pattern.DOTALL);

  /** Reads a goal such as {@code batch-wait<=30s} or {@code mos>=4}. */
  public static Goal parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      throw new BadInput(
          "--goal takes FIGURE<=LIMIT in quotes, such as 'batch-wait<=30s,lost<=0.5%%', not '%s'"
              .formatted(text));
    }
    Metric metric = Labels.parse(Metric.class, "--goal's figure", parts.group(1).strip());
    String field = "--goal " + Labels.of(metric);
    InvalidField.require(
        parts.group(2).equals(relation(metric)), field, "takes " + relation(metric));
    double limit = limit(field, metric.unit(), parts.group(3).strip());
    InvalidField.require(
        limit >= metric.min() && limit <= metric.max(),
        field,
        "can never be " + metric.unit().format(limit));
    return new Goal(metric, limit);
  }

  public boolean metBy(double value) {
    return metric.badness(value) <= metric.badness(limit) || Difference.same(value, limit);
  }

  /** By its mean over the seeds. An entry that lacks the figure misses the goal. */
  public boolean metBy(PolicyResults policy) {
    return policy.estimate(metric).filter(estimate -> metBy(estimate.mean())).isPresent();
  }

  /** Such as "calls lost at most 0.5%". */
  public String phrase() {
    return metric.phrase() + " " + bound();
  }

  /** Such as "at most 0.5%". */
  public String bound() {
    return bound(metric.unit().fitting(limit));
  }

  /** The same in the unit of a figure that it stands beside. */
  String bound(Unit.Multiple multiple) {
    return (metric.moreIsBetter() ? "at least " : "at most ") + multiple.format(limit);
  }

  public String relation() {
    return relation(metric);
  }

  private static String relation(Metric metric) {
    return metric.moreIsBetter() ? ">=" : "<=";
  }

  private static double limit(String field, Unit unit, String text) {
    if (unit == Unit.SECONDS) {
      return Time.toSeconds(TimeText.parse(field, text));
    }
    List<Unit.Multiple> multiples = unit.multiples();
    // From the largest, since "kWh" also ends in "Wh".
    for (int i = multiples.size() - 1; i >= 0; i--) {
      String suffix = multiples.get(i).suffix().strip();
      if (text.endsWith(suffix)) {
        String count = text.substring(0, text.length() - suffix.length()).strip();
        return Scalars.number(field, count) * multiples.get(i).size();
      }
    }
    return Scalars.number(field, text);
  }
}

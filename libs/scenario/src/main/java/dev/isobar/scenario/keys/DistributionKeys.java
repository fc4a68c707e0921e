package dev.isobar.scenario.keys;

import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.workload.Distribution;
import dev.isobar.scenario.yaml.Form;
import dev.isobar.scenario.yaml.Key;
import dev.isobar.scenario.yaml.Keys;
import dev.isobar.scenario.yaml.ListOf;
import dev.isobar.scenario.yaml.Scalars;
import dev.isobar.scenario.yaml.Section;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys of a distribution. A bare value is a constant. */
final class DistributionKeys {
  static final DistributionKeys SECONDS =
      new DistributionKeys(Scalars.SECONDS, 0, Time.toSeconds(Time.LIMIT));
  static final DistributionKeys AMOUNT = new DistributionKeys(Scalars.NUMBER, 1e-6, 1e8);

  static final DistributionKeys QUANTITY = new DistributionKeys(Scalars.SHARE, 0, 1e12);

  private enum Shape {
    CONSTANT,
    EXPONENTIAL,
    UNIFORM,
    LOGNORMAL,
    CHOICE
  }

  final Keys keys = new Keys();
  private final double least;
  private final double most;
  private final Key<Shape> shape;
  private final Key<Double> value;
  private final Key<Double> mean;
  private final Key<Double> sigma;
  private final Key<Double> min;
  private final Key<Double> max;
  private final Key<List<Double>> values;

  private DistributionKeys(Form<Double> unit, double least, double most) {
    this.least = least;
    this.most = most;
    shape = keys.add("distribution", Scalars.choice(Shape.class), "The distribution's shape.");
    value = keys.addMain("value", unit, "The value of a constant.");
    mean = keys.add("mean", unit, "The mean of an exponential or lognormal distribution.");
    sigma =
        keys.add("sigma", Scalars.NUMBER, "The deviation of a lognormal's logarithm. Default 1.");
    min = keys.add("min", unit, "The least value.");
    max = keys.add("max", unit, "The greatest value.");
    values =
        keys.add("values", new ListOf<>(unit), "What a choice picks from, with equal chances.");
  }

  @Nullable Distribution find(Section parent, Key<Section> key) {
    Section section = parent.find(key);
    return section == null ? null : section.build(() -> read(section));
  }

  private Distribution read(Section section) {
    Shape chosen = section.has(value) ? section.get(shape, Shape.CONSTANT) : section.get(shape);
    String unused = "does not apply to distribution " + Labels.of(chosen);
    return switch (chosen) {
      case CONSTANT -> {
        Key<Double> given = section.has(mean) && !section.has(value) ? mean : value;
        section.only(unused, shape, given);
        yield new Distribution.Constant(get(section, given));
      }
      case EXPONENTIAL -> {
        section.only(unused, shape, mean, min, max);
        yield clamp(section, new Distribution.Exponential(get(section, mean)));
      }
      case UNIFORM -> {
        section.only(unused, shape, min, max);
        section.require(get(section, max) >= get(section, min), max, "must not be below min");
        yield new Distribution.Uniform(section.get(min), section.get(max));
      }
      case LOGNORMAL -> {
        section.only(unused, shape, mean, sigma, min, max);
        InvalidField.requireBetween(sigma.name(), section.get(sigma, 1.0), 0, 10);
        yield clamp(
            section, new Distribution.Lognormal(get(section, mean), section.get(sigma, 1.0)));
      }
      case CHOICE -> {
        section.only(unused, shape, values);
        section.require(!section.get(values).isEmpty(), values, "needs at least one value");
        yield new Distribution.Choice(
            section.get(values).stream().map(each -> checked(values, each)).toList());
      }
    };
  }

  private Distribution clamp(Section section, Distribution distribution) {
    double low = checked(min, section.get(min, least));
    double high = checked(max, section.get(max, most));
    section.require(high >= low, max, "must not be below min");
    return new Distribution.Clamped(distribution, low, high);
  }

  private double get(Section section, Key<Double> key) {
    return checked(key, section.get(key));
  }

  private double checked(Key<?> key, double number) {
    InvalidField.requireBetween(key.name(), number, least, most);
    return number;
  }
}
